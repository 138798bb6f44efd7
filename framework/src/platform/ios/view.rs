//! The view that the game is drawn in and touched through.

use glam::dvec2;
use objc2::rc::Retained;
use objc2::runtime::AnyClass;
use objc2::{MainThreadMarker, MainThreadOnly, class, define_class, msg_send};
use objc2_foundation::NSSet;
use objc2_ui_kit::{UIEvent, UITouch, UIView};

use super::{report, show_in};
use crate::input::{PointerId, TouchPhase};
use crate::platform::system::Report;
use crate::stage::StageEvent;

define_class!(
    // SAFETY: the class may be subclassed, and this adds no fields. Each method has the signature that it overrides.
    #[unsafe(super(UIView))]
    #[name = "FootlightView"]
    pub(super) struct GameView;

    impl GameView {
        #[unsafe(method(layerClass))]
        fn layer_class() -> &'static AnyClass {
            class!(CAEAGLLayer)
        }

        #[unsafe(method(layoutSubviews))]
        fn on_layout(&self) {
            // SAFETY: it takes and returns nothing.
            let () = unsafe { msg_send![super(self), layoutSubviews] };
            show_in(self);
        }

        #[unsafe(method(touchesBegan:withEvent:))]
        fn on_down(&self, touches: &NSSet<UITouch>, _: Option<&UIEvent>) {
            self.report_touches(touches, TouchPhase::Down);
        }

        #[unsafe(method(touchesMoved:withEvent:))]
        fn on_move(&self, touches: &NSSet<UITouch>, _: Option<&UIEvent>) {
            self.report_touches(touches, TouchPhase::Move);
        }

        #[unsafe(method(touchesEnded:withEvent:))]
        fn on_up(&self, touches: &NSSet<UITouch>, _: Option<&UIEvent>) {
            self.report_touches(touches, TouchPhase::Up);
        }

        #[unsafe(method(touchesCancelled:withEvent:))]
        fn on_cancel(&self, touches: &NSSet<UITouch>, _: Option<&UIEvent>) {
            self.report_touches(touches, TouchPhase::Cancel);
        }
    }
);

impl GameView {
    pub fn new(density: f64, main_thread: MainThreadMarker) -> Retained<Self> {
        // SAFETY: it is a view's initialiser.
        let view: Retained<Self> = unsafe { msg_send![Self::alloc(main_thread), init] };
        view.setMultipleTouchEnabled(true);
        view.setContentScaleFactor(density);
        view.layer().setOpaque(true);
        view
    }

    /// The set has only the fingers that have changed, and each keeps its object until it is lifted.
    fn report_touches(&self, touches: &NSSet<UITouch>, phase: TouchPhase) {
        for touch in touches {
            let point = touch.locationInView(Some(self));
            let pixel = (dvec2(point.x, point.y) * self.contentScaleFactor()).as_vec2();
            let pointer = PointerId::Finger(Retained::as_ptr(&touch).addr() as u64);
            report(Report::Event(StageEvent::Touch { pointer, phase, pixel }));
        }
    }
}
