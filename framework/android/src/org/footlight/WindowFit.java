package org.footlight;

import android.graphics.Insets;
import android.graphics.Rect;
import android.os.Build;
import android.view.DisplayCutout;
import android.view.View;
import android.view.Window;
import android.view.WindowInsets;
import android.view.WindowManager;

/** Has the game fill the screen, tells it what covers the edges, and keeps its caret above the keyboard. */
@SuppressWarnings("deprecation") // Later versions of Android deprecate the flags for this, and still obey them.
final class WindowFit {
    private final GameActivity activity;
    private final Host host;
    private final Rect covered = new Rect();
    private int keyboard;
    private float caretBottom;

    WindowFit(GameActivity activity, View root, Host host) {
        this.activity = activity;
        this.host = host;
        Window window = activity.getWindow();
        // With the theme's flag, or with another mode, older versions do not say how high the keyboard is.
        window.clearFlags(WindowManager.LayoutParams.FLAG_FULLSCREEN);
        window.setSoftInputMode(WindowManager.LayoutParams.SOFT_INPUT_ADJUST_RESIZE);
        if (Build.VERSION.SDK_INT >= 28) {
            WindowManager.LayoutParams layout = window.getAttributes();
            layout.layoutInDisplayCutoutMode = Build.VERSION.SDK_INT >= 30
                    ? WindowManager.LayoutParams.LAYOUT_IN_DISPLAY_CUTOUT_MODE_ALWAYS
                    : WindowManager.LayoutParams.LAYOUT_IN_DISPLAY_CUTOUT_MODE_SHORT_EDGES;
            window.setAttributes(layout);
        }
        hideSystemBars();
        root.setOnApplyWindowInsetsListener((view, insets) -> {
            measure(insets);
            report();
            return insets;
        });
    }

    void hideSystemBars() {
        activity.getWindow().getDecorView().setSystemUiVisibility(View.SYSTEM_UI_FLAG_IMMERSIVE_STICKY
                | View.SYSTEM_UI_FLAG_FULLSCREEN
                | View.SYSTEM_UI_FLAG_HIDE_NAVIGATION
                | View.SYSTEM_UI_FLAG_LAYOUT_STABLE
                | View.SYSTEM_UI_FLAG_LAYOUT_FULLSCREEN
                | View.SYSTEM_UI_FLAG_LAYOUT_HIDE_NAVIGATION);
    }

    private void measure(WindowInsets all) {
        if (Build.VERSION.SDK_INT >= 30) {
            Insets sides = all.getInsets(WindowInsets.Type.systemBars() | WindowInsets.Type.displayCutout());
            covered.set(sides.left, sides.top, sides.right, sides.bottom);
            keyboard = all.getInsets(WindowInsets.Type.ime()).bottom;
        } else {
            DisplayCutout notch = Build.VERSION.SDK_INT >= 28 ? all.getDisplayCutout() : null;
            covered.setEmpty();
            if (notch != null) {
                covered.set(notch.getSafeInsetLeft(), notch.getSafeInsetTop(), notch.getSafeInsetRight(), notch.getSafeInsetBottom());
            }
            keyboard = all.getSystemWindowInsetBottom() > all.getStableInsetBottom() ? all.getSystemWindowInsetBottom() : 0;
        }
        covered.bottom = Math.max(covered.bottom, keyboard);
        activity.getOverlay().setPadding(covered.left, covered.top, covered.right, covered.bottom);
        keepAboveKeyboard(caretBottom);
    }

    void report() {
        if (host.shows(activity)) {
            Native.setInsets(covered.left, covered.top, covered.right, covered.bottom);
        }
    }

    /** A field that follows the safe area moves by itself. For any other, the whole picture slides up. */
    void keepAboveKeyboard(float bottom) {
        caretBottom = bottom;
        float hidden = bottom - (activity.view.getHeight() - keyboard);
        activity.view.setTranslationY(-Math.max(0, Math.min(hidden, keyboard)));
    }
}
