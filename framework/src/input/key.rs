/// Hands the list of keys to another macro, so that the enum and the platform's table cannot drift
/// apart. `Ours = Theirs` gives miniquad's name where it differs.
macro_rules! for_each_key {
    ($then:ident) => {
        $then! {
            A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
            Digit0=Key0 Digit1=Key1 Digit2=Key2 Digit3=Key3 Digit4=Key4
            Digit5=Key5 Digit6=Key6 Digit7=Key7 Digit8=Key8 Digit9=Key9
            Left Right Up Down Space Enter Tab Backspace Insert Delete Home End PageUp PageDown
            LeftShift RightShift LeftControl RightControl LeftAlt RightAlt LeftSuper RightSuper
            CapsLock Pause Menu
            Apostrophe Comma Minus Period Slash Semicolon Equal
            LeftBracket RightBracket Backslash Backquote=GraveAccent
            F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
            Numpad0=Kp0 Numpad1=Kp1 Numpad2=Kp2 Numpad3=Kp3 Numpad4=Kp4
            Numpad5=Kp5 Numpad6=Kp6 Numpad7=Kp7 Numpad8=Kp8 Numpad9=Kp9
            NumpadDecimal=KpDecimal NumpadDivide=KpDivide NumpadMultiply=KpMultiply
            NumpadSubtract=KpSubtract NumpadAdd=KpAdd NumpadEnter=KpEnter
        }
    };
}
#[cfg(any(windows, target_os = "macos"))]
pub(crate) use for_each_key;

macro_rules! define_key {
    ($($name:ident $(= $theirs:ident)?)*) => {
        /// A key of the keyboard, by its place. It has the name that a US keyboard gives that place, so `Key::W` is above
        /// `Key::S` on every layout. [`Controls::label`](crate::Controls::label) gives what is printed on it.
        ///
        /// Escape is not among them: it is the desktop's Back, and goes to
        /// [`Screen::on_back`](crate::Screen::on_back).
        ///
        /// ```
        /// # use footlight::prelude::*;
        /// let mut game = Harness::new(App::new("Run", |_: &mut Context| {}));
        /// game.key_down(Key::LeftShift);
        /// assert!(game.with_context(|cx| cx.keyboard().is_down(Key::LeftShift)));
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        #[non_exhaustive]
        pub enum Key {
            $(#[doc = concat!("The ", stringify!($name), " key.")] $name,)*
        }
    };
}
for_each_key!(define_key);
