package stand_in;

import static org.robolectric.Shadows.shadowOf;

import android.content.ClipData;
import android.content.ClipboardManager;
import android.hardware.SensorEvent;
import android.hardware.SensorManager;
import android.os.Build;
import android.view.InputDevice;
import android.view.KeyCharacterMap;
import android.view.KeyEvent;
import android.view.MotionEvent;
import android.view.accessibility.AccessibilityEvent;
import android.view.accessibility.AccessibilityManager;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityNodeProvider;
import android.view.inputmethod.EditorInfo;
import android.view.inputmethod.InputConnection;
import android.window.WindowOnBackInvokedDispatcher;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.robolectric.shadows.ShadowDisplay;
import org.robolectric.shadows.ShadowSensorManager;
import org.robolectric.util.ReflectionHelpers;

/** What the player does, through Android's own dispatch of events. */
@SuppressWarnings("deprecation") // It plays old versions too.
final class Player {
    private static final int PALM = 0x20;

    private final Phone phone;
    private final Map<Integer, MotionEvent.PointerCoords> fingers = new LinkedHashMap<>();

    Player(Phone phone) {
        this.phone = phone;
    }

    // Fingers, a mouse and a pad.

    void fingerDown(int id, float x, float y) {
        fingers.put(id, at(x, y));
        touch(about(id, MotionEvent.ACTION_DOWN, MotionEvent.ACTION_POINTER_DOWN), 0);
    }

    void fingerMove(int id, float x, float y) {
        fingers.put(id, at(x, y));
        touch(MotionEvent.ACTION_MOVE, 0);
    }

    void fingerUp(int id) {
        lift(id, 0);
    }

    void rejectAsPalm(int id) {
        lift(id, PALM);
    }

    void cancelTouches() {
        touch(MotionEvent.ACTION_CANCEL, 0);
        fingers.clear();
    }

    void useMouse() {
        Map<Integer, MotionEvent.PointerCoords> mouse = Map.of(0, at(100, 100));
        for (int button : new int[] {MotionEvent.BUTTON_PRIMARY, MotionEvent.BUTTON_SECONDARY}) {
            phone.activity.dispatchTouchEvent(motion(MotionEvent.ACTION_DOWN, mouse, InputDevice.SOURCE_MOUSE, button, 0));
            phone.activity.dispatchTouchEvent(motion(MotionEvent.ACTION_UP, mouse, InputDevice.SOURCE_MOUSE, 0, 0));
        }
        mouse.get(0).setAxisValue(MotionEvent.AXIS_VSCROLL, -1);
        phone.activity.dispatchGenericMotionEvent(motion(MotionEvent.ACTION_SCROLL, mouse, InputDevice.SOURCE_MOUSE, 0, 0));
    }

    void movePad(int axis, float value, int otherAxis, float otherValue) {
        MotionEvent.PointerCoords axes = at(0, 0);
        axes.setAxisValue(axis, value);
        axes.setAxisValue(otherAxis, otherValue);
        phone.activity.dispatchGenericMotionEvent(motion(MotionEvent.ACTION_MOVE, Map.of(0, axes), InputDevice.SOURCE_JOYSTICK, 0, 0));
    }

    void unplugPad() {
        phone.activity.dispatchGenericMotionEvent(motion(MotionEvent.ACTION_CANCEL, Map.of(0, at(0, 1)), InputDevice.SOURCE_JOYSTICK, 0, 0));
    }

    void turnTo(int quarters) {
        shadowOf(ShadowDisplay.getDefaultDisplay()).setRotation(quarters);
    }

    /** In metres a second squared, along the device's own axes. */
    void accelerate(float x, float y) {
        SensorEvent event = ShadowSensorManager.createSensorEvent(3);
        event.values[0] = x;
        event.values[1] = y;
        shadowOf(phone.service(SensorManager.class)).sendSensorEventToListeners(event);
    }

    private void lift(int id, int flags) {
        touch(about(id, MotionEvent.ACTION_UP, MotionEvent.ACTION_POINTER_UP), flags);
        fingers.remove(id);
    }

    private int about(int id, int alone, int amongOthers) {
        return fingers.size() == 1 ? alone : amongOthers | new ArrayList<>(fingers.keySet()).indexOf(id) << 8;
    }

    private void touch(int action, int flags) {
        phone.activity.dispatchTouchEvent(motion(action, fingers, InputDevice.SOURCE_TOUCHSCREEN, 0, flags));
    }

    private static MotionEvent.PointerCoords at(float x, float y) {
        MotionEvent.PointerCoords place = new MotionEvent.PointerCoords();
        place.x = x;
        place.y = y;
        return place;
    }

    private static MotionEvent motion(int action, Map<Integer, MotionEvent.PointerCoords> pointers, int source, int buttons, int flags) {
        MotionEvent.PointerProperties[] tools = pointers.keySet().stream().map(id -> {
            MotionEvent.PointerProperties tool = new MotionEvent.PointerProperties();
            tool.id = id;
            tool.toolType = source == InputDevice.SOURCE_MOUSE ? MotionEvent.TOOL_TYPE_MOUSE : MotionEvent.TOOL_TYPE_FINGER;
            return tool;
        }).toArray(MotionEvent.PointerProperties[]::new);
        MotionEvent.PointerCoords[] places = pointers.values().toArray(MotionEvent.PointerCoords[]::new);
        return MotionEvent.obtain(0, 0, action, tools.length, tools, places, 0, buttons, 1, 1, 1, 0, source, flags);
    }

    // Keys.

    boolean pressAt(int code, int scanCode) {
        return key(KeyEvent.ACTION_DOWN, code, scanCode, 0) & key(KeyEvent.ACTION_UP, code, scanCode, 0);
    }

    void pressEscape() {
        pressAt(KeyEvent.KEYCODE_ESCAPE, 0);
    }

    void pressWithControl(int code) {
        key(KeyEvent.ACTION_DOWN, KeyEvent.KEYCODE_CTRL_LEFT, 0, KeyEvent.META_CTRL_ON);
        key(KeyEvent.ACTION_DOWN, code, 0, KeyEvent.META_CTRL_ON);
        key(KeyEvent.ACTION_UP, code, 0, KeyEvent.META_CTRL_ON);
        key(KeyEvent.ACTION_UP, KeyEvent.KEYCODE_CTRL_LEFT, 0, 0);
    }

    private boolean key(int action, int code, int scanCode, int meta) {
        int source = KeyEvent.isGamepadButton(code) ? InputDevice.SOURCE_GAMEPAD : InputDevice.SOURCE_KEYBOARD;
        return phone.activity.dispatchKeyEvent(new KeyEvent(0, 0, action, code, 0, meta, KeyCharacterMap.VIRTUAL_KEYBOARD, scanCode, 0, source));
    }

    void back() {
        if (Build.VERSION.SDK_INT >= 33) {
            ((WindowOnBackInvokedDispatcher) dispatcher()).getTopCallback().onBackInvoked();
        } else {
            pressAt(KeyEvent.KEYCODE_BACK, 0);
        }
    }

    boolean takesBack() {
        if (Build.VERSION.SDK_INT < 33) {
            return ReflectionHelpers.getField(ReflectionHelpers.getField(phone.activity, "host"), "takesBack");
        }
        Object top = ((WindowOnBackInvokedDispatcher) dispatcher()).getTopCallback();
        return top != null && top.getClass().getName().startsWith("org.footlight");
    }

    private Object dispatcher() {
        return phone.root().findOnBackInvokedDispatcher();
    }

    // An input method, and the clipboard.

    private InputConnection connection() {
        return phone.activity.getWindow().getCurrentFocus().onCreateInputConnection(new EditorInfo());
    }

    void compose(String text) {
        connection().setComposingText(text, 1);
    }

    void commit(String text) {
        connection().commitText(text, 1);
    }

    void deleteBefore(int units) {
        connection().deleteSurroundingText(units, 0);
    }

    void pressDone() {
        connection().performEditorAction(EditorInfo.IME_ACTION_DONE);
    }

    void copy(String text) {
        phone.service(ClipboardManager.class).setPrimaryClip(ClipData.newPlainText("", text));
    }

    CharSequence clipboard() {
        return phone.service(ClipboardManager.class).getText();
    }

    // TalkBack.

    void turnTalkBackOn() {
        shadowOf(phone.service(AccessibilityManager.class)).setEnabled(true);
        shadowOf(phone.service(AccessibilityManager.class)).setTouchExplorationEnabled(true);
    }

    private Map<Integer, AccessibilityNodeInfo> nodes() {
        Map<Integer, AccessibilityNodeInfo> nodes = new LinkedHashMap<>();
        for (int id = 0; id < 10; id++) {
            nodes.computeIfAbsent(id, phone.gameView().getAccessibilityNodeProvider()::createAccessibilityNodeInfo);
        }
        return nodes;
    }

    String readScreen() {
        return nodes().values().stream()
                .map(it -> it.getClassName().toString().replace("android.widget.", "") + " " + it.getText() + "; ")
                .collect(Collectors.joining());
    }

    /** Returns what a finger finds there. */
    CharSequence feel(int x, int y) {
        Map<Integer, MotionEvent.PointerCoords> finger = Map.of(0, at(x, y));
        phone.activity.dispatchGenericMotionEvent(motion(MotionEvent.ACTION_HOVER_ENTER, finger, InputDevice.SOURCE_TOUCHSCREEN, 0, 0));
        AccessibilityEvent found = shadowOf(phone.service(AccessibilityManager.class)).getSentAccessibilityEvents().stream()
                .filter(it -> it.getEventType() == AccessibilityEvent.TYPE_VIEW_HOVER_ENTER && shadowOf(it).getVirtualDescendantId() >= 0)
                .findFirst()
                .orElseThrow();
        return nodes().get(shadowOf(found).getVirtualDescendantId()).getText();
    }

    void assist(String text, int action) {
        AccessibilityNodeProvider provider = phone.gameView().getAccessibilityNodeProvider();
        nodes().forEach((id, node) -> {
            if (text.contentEquals(node.getText()) && (node.getActions() & action) != 0) {
                provider.performAction(id, AccessibilityNodeInfo.ACTION_ACCESSIBILITY_FOCUS, null);
                provider.performAction(id, action, null);
            }
        });
    }
}
