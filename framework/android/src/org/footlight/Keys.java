package org.footlight;

import android.os.Build;
import android.view.InputDevice;
import android.view.KeyEvent;

/** Keyboards, and the buttons of pads. */
final class Keys {
    private Keys() {}

    /** Returns whether the game has taken the key. Back and the volume stay Android's. */
    static boolean report(KeyEvent event) {
        boolean isDown = event.getAction() == KeyEvent.ACTION_DOWN;
        if (event.getKeyCode() == KeyEvent.KEYCODE_ESCAPE) {
            if (isDown && event.getRepeatCount() == 0) {
                Native.back();
            }
            return true;
        }
        if (isDown && event.getScanCode() != 0) {
            Native.setLetter(event.getKeyCode(), event.getScanCode(), event.getUnicodeChar(0));
        }
        boolean isKnown = Native.key(event.getDeviceId(), event.getSource(), event.getKeyCode(), event.getScanCode(), isDown);
        // That of a dead key is negative.
        int letter = isDown && !isShortcut(event) ? event.getUnicodeChar() : 0;
        if (letter > 0) {
            Native.typeLetter(letter);
        }
        return isKnown || letter > 0;
    }

    static void press(int code) {
        Native.key(0, 0, code, 0, true);
        Native.key(0, 0, code, 0, false);
    }

    static boolean isShortcut(KeyEvent event) {
        return event.isCtrlPressed() || event.isMetaPressed();
    }

    /** Before Android 13, what a key types is known only once it is pressed. */
    static void reportLayout() {
        for (int id : Build.VERSION.SDK_INT >= 33 ? InputDevice.getDeviceIds() : new int[0]) {
            InputDevice device = InputDevice.getDevice(id);
            if (device != null && !device.isVirtual() && device.getKeyboardType() == InputDevice.KEYBOARD_TYPE_ALPHABETIC) {
                for (int place = KeyEvent.KEYCODE_A; place <= KeyEvent.KEYCODE_SLASH; place++) {
                    Native.setLetter(place, 0, device.getKeyCharacterMap().get(device.getKeyCodeForKeyLocation(place), 0));
                }
            }
        }
    }
}
