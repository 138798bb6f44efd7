package org.footlight;

import android.graphics.PixelFormat;
import android.os.Build;
import android.view.InputDevice;
import android.view.MotionEvent;
import android.view.Surface;
import android.view.SurfaceHolder;
import android.view.SurfaceView;
import android.view.accessibility.AccessibilityNodeProvider;

/** The surface that the game draws on, and the pointers and pads that play it. */
final class GameView extends SurfaceView implements SurfaceHolder.Callback2 {
    /** MotionEvent.FLAG_CANCELED, which marks a palm. */
    private static final int PALM = 0x20;

    final Narrator narrator = new Narrator(this);
    private final GameActivity activity;
    private final Host host;
    private Surface surface;
    private int mouseButtons;

    GameView(GameActivity activity, Host host) {
        super(activity);
        this.activity = activity;
        this.host = host;
        getHolder().addCallback(this);
        getHolder().setFormat(PixelFormat.RGBX_8888);
        setFocusableInTouchMode(true);
        setDefaultFocusHighlightEnabled(false);
        setImportantForAccessibility(IMPORTANT_FOR_ACCESSIBILITY_YES);
    }

    void connect() {
        if (host.shows(activity)) {
            Native.setSurface(surface);
            narrator.report();
            followFrameRate();
        }
    }

    void followFrameRate() {
        if (Build.VERSION.SDK_INT >= 30 && surface != null && surface.isValid()) {
            surface.setFrameRate(host.frameRate, Surface.FRAME_RATE_COMPATIBILITY_DEFAULT);
        }
    }

    @Override
    public void surfaceCreated(SurfaceHolder holder) {
        surface = holder.getSurface();
        connect();
    }

    @Override
    public void surfaceDestroyed(SurfaceHolder holder) {
        surface = null;
        connect();
    }

    @Override
    public void surfaceChanged(SurfaceHolder holder, int format, int width, int height) {}

    @Override
    public void surfaceRedrawNeeded(SurfaceHolder holder) {
        if (host.shows(activity)) {
            Native.redraw();
        }
    }

    @Override
    public boolean onTouchEvent(MotionEvent event) {
        if (event.getActionMasked() == MotionEvent.ACTION_DOWN) {
            activity.onPlayerInput();
            // A view over the game may have taken the keys.
            if (!activity.field.isFocused()) {
                requestFocus();
            }
        }
        if (event.isFromSource(InputDevice.SOURCE_MOUSE) && event.getToolType(0) == MotionEvent.TOOL_TYPE_MOUSE) {
            reportMouse(event);
            return true;
        }
        switch (event.getActionMasked()) {
            case MotionEvent.ACTION_DOWN:
            case MotionEvent.ACTION_POINTER_DOWN:
                report(event, event.getActionIndex(), Native.DOWN);
                break;
            case MotionEvent.ACTION_UP:
            case MotionEvent.ACTION_POINTER_UP:
                report(event, event.getActionIndex(), (event.getFlags() & PALM) == 0 ? Native.UP : Native.CANCEL);
                break;
            default:
                int phase = event.getActionMasked() == MotionEvent.ACTION_CANCEL ? Native.CANCEL : Native.MOVE;
                for (int index = 0; index < event.getPointerCount(); index++) {
                    report(event, index, phase);
                }
        }
        return true;
    }

    private static void report(MotionEvent event, int index, int phase) {
        Native.touch(event.getPointerId(index), phase, event.getX(index), event.getY(index));
    }

    private void reportMouse(MotionEvent event) {
        boolean isCancelled = event.getActionMasked() == MotionEvent.ACTION_CANCEL;
        int held = isCancelled ? 0 : event.getButtonState();
        int changed = held ^ mouseButtons;
        mouseButtons = held;
        boolean isDown = (held & MotionEvent.BUTTON_PRIMARY) != 0;
        if ((changed & MotionEvent.BUTTON_PRIMARY) != 0) {
            Native.touch(-1, isDown ? Native.DOWN : isCancelled ? Native.CANCEL : Native.UP, event.getX(), event.getY());
        } else if (isDown) {
            Native.touch(-1, Native.MOVE, event.getX(), event.getY());
        } else {
            Native.hover(event.getX(), event.getY());
        }
        for (int button : new int[] {MotionEvent.BUTTON_SECONDARY, MotionEvent.BUTTON_TERTIARY}) {
            if ((changed & button) != 0) {
                Native.click(button == MotionEvent.BUTTON_SECONDARY, (held & button) != 0, event.getX(), event.getY());
            }
        }
    }

    @Override
    public boolean onGenericMotionEvent(MotionEvent event) {
        if (event.isFromSource(InputDevice.SOURCE_CLASS_JOYSTICK)) {
            // Android cancels what a pad held when it is unplugged.
            float[] axes = new float[event.getAction() == MotionEvent.ACTION_CANCEL ? 0 : MotionEvent.AXIS_BRAKE + 1];
            for (int axis = 0; axis < axes.length; axis++) {
                axes[axis] = event.getAxisValue(axis);
            }
            Native.setAxes(event.getDeviceId(), axes);
        } else if (event.getAction() == MotionEvent.ACTION_SCROLL) {
            float right = event.getAxisValue(MotionEvent.AXIS_HSCROLL);
            Native.wheel(event.getX(), event.getY(), right, -event.getAxisValue(MotionEvent.AXIS_VSCROLL));
        } else if (event.isFromSource(InputDevice.SOURCE_MOUSE)) {
            reportMouse(event);
        } else {
            return false;
        }
        return true;
    }

    @Override
    protected boolean dispatchHoverEvent(MotionEvent event) {
        return narrator.explore(event) || super.dispatchHoverEvent(event);
    }

    @Override
    public AccessibilityNodeProvider getAccessibilityNodeProvider() {
        return narrator;
    }

    @Override
    protected void onAttachedToWindow() {
        super.onAttachedToWindow();
        narrator.setListening(true);
    }

    @Override
    protected void onDetachedFromWindow() {
        narrator.setListening(false);
        super.onDetachedFromWindow();
    }
}
