package org.footlight;

import android.app.Activity;
import android.content.Intent;
import android.content.res.Configuration;
import android.os.Build;
import android.os.Bundle;
import android.view.KeyEvent;
import android.view.View;
import android.widget.FrameLayout;
import android.window.OnBackInvokedCallback;
import android.window.OnBackInvokedDispatcher;
import org.json.JSONObject;

/**
 * Shows a Footlight game. Extend it to hear the game's messages, or to put views over it.
 *
 * <p>The game runs on a thread of its own, and outlives its activities.
 */
public class GameActivity extends Activity {
    GameView view;
    HiddenField field;
    WindowFit fit;
    private FrameLayout overlay;
    private Host host;
    private Runnable stopTakingBack;
    private boolean isResumed;
    private boolean hasLostFocus;
    private boolean hasBeenPlayed;

    /** Android makes it. */
    public GameActivity() {}

    /**
     * Gives the game a message, which waits until the game receives it. Any thread can call this.
     *
     * @param name the {@code NAME} of the game's type for it
     * @param json its value
     */
    public static void send(String name, String json) {
        Host.send(name, json);
    }

    /**
     * Hears each message that the game sends, on the UI thread.
     *
     * @param name the {@code NAME} of its type
     * @param json its value
     */
    protected void onMessage(String name, String json) {
        Host.warn("the activity has no handler for the message `" + name + "`");
    }

    /**
     * The place for views such as a banner, which are drawn over the game and are touched before it.
     *
     * @return a layout that fills the part of the screen that no notch, bar or keyboard covers
     */
    public final FrameLayout getOverlay() {
        return overlay;
    }

    @Override
    protected void onCreate(Bundle state) {
        super.onCreate(state);
        host = Host.of(this);
        field = new HiddenField(this);
        view = new GameView(this, host);
        overlay = new FrameLayout(this);
        FrameLayout root = new FrameLayout(this);
        root.addView(field, 1, 1);
        root.addView(view);
        root.addView(overlay);
        setContentView(root);
        view.requestFocus();
        fit = new WindowFit(this, root, host);
        host.adopt(this);
        // Otherwise the intent is an old one, which the game has heard.
        if (state == null && (getIntent().getFlags() & Intent.FLAG_ACTIVITY_LAUNCHED_FROM_HISTORY) == 0) {
            report(getIntent());
        }
    }

    @Override
    protected void onNewIntent(Intent intent) {
        super.onNewIntent(intent);
        report(intent);
    }

    private void report(Intent intent) {
        String notification = Notifications.openedBy(intent);
        if (notification != null) {
            send("footlight.notification", "{\"id\":" + JSONObject.quote(notification) + "}");
        } else if (Intent.ACTION_VIEW.equals(intent.getAction()) && intent.getData() != null) {
            send("footlight.link", "{\"url\":" + JSONObject.quote(intent.getDataString()) + "}");
        }
    }

    @Override
    protected void onResume() {
        super.onResume();
        // A link can have opened a second activity in another task, where the game may have ended.
        if (host.hasEnded()) {
            finish();
        }
        host.adopt(this);
        isResumed = true;
        followFocus();
    }

    @Override
    protected void onPause() {
        isResumed = false;
        followFocus();
        super.onPause();
    }

    @Override
    protected void onDestroy() {
        host.release(this);
        super.onDestroy();
    }

    @Override
    public void onWindowFocusChanged(boolean hasFocus) {
        super.onWindowFocusChanged(hasFocus);
        // Android's hint about full screen takes the focus at the first launch, before the player has done anything.
        hasLostFocus = !hasFocus && hasBeenPlayed;
        if (hasFocus) {
            // A dialog or the notification shade brings them back.
            fit.hideSystemBars();
        }
        followFocus();
    }

    private void followFocus() {
        if (host.shows(this)) {
            host.setInForeground(isResumed && !hasLostFocus);
        }
    }

    /** A finger or a key has just gone down. One that was held already does not count. */
    void onPlayerInput() {
        hasBeenPlayed = true;
        host.audioFocus.onPlayerInput();
    }

    @Override
    public void onConfigurationChanged(Configuration configuration) {
        super.onConfigurationChanged(configuration);
        if (host.shows(this)) {
            report(configuration);
        }
    }

    void report(Configuration configuration) {
        Native.configure(configuration.densityDpi / 160f, configuration.getLocales().get(0).toLanguageTag());
        Keys.reportLayout();
    }

    @Override
    public void onTrimMemory(int level) {
        super.onTrimMemory(level);
        if (level != TRIM_MEMORY_UI_HIDDEN && host.shows(this)) {
            Native.lowMemory();
        }
    }

    @Override
    public void onRequestPermissionsResult(int request, String[] permissions, int[] results) {
        super.onRequestPermissionsResult(request, permissions, results);
        host.permissions.onResult(this, request);
    }

    @Override
    public boolean dispatchKeyEvent(KeyEvent event) {
        View focus = getWindow().getCurrentFocus();
        if (focus != null && focus != view && focus != field) {
            return super.dispatchKeyEvent(event);
        }
        if (event.getAction() == KeyEvent.ACTION_DOWN && event.getRepeatCount() == 0 && !event.isSystem()) {
            onPlayerInput();
        }
        field.report();
        // The game hears every key come up, since it may have gone down before the field had the focus.
        if (focus == field && event.getAction() != KeyEvent.ACTION_UP && field.takes(event)) {
            return super.dispatchKeyEvent(event);
        }
        return Keys.report(event) || super.dispatchKeyEvent(event);
    }

    @Override
    @SuppressWarnings("deprecation") // Until Android 13 there is no other way.
    public void onBackPressed() {
        if (host.takesBack) {
            Native.back();
        } else {
            super.onBackPressed();
        }
    }

    /** With no callback, Android shows where Back leads during the gesture. */
    void followBack() {
        if (Build.VERSION.SDK_INT < 33 || host.takesBack == (stopTakingBack != null)) {
            return;
        }
        if (host.takesBack) {
            stopTakingBack = BackGesture.take(this);
        } else {
            stopTakingBack.run();
            stopTakingBack = null;
        }
    }

    /** A class of its own, since older versions of Android lack its types. */
    private static final class BackGesture implements OnBackInvokedCallback {
        static Runnable take(Activity activity) {
            BackGesture callback = new BackGesture();
            OnBackInvokedDispatcher dispatcher = activity.getOnBackInvokedDispatcher();
            dispatcher.registerOnBackInvokedCallback(OnBackInvokedDispatcher.PRIORITY_DEFAULT, callback);
            return () -> dispatcher.unregisterOnBackInvokedCallback(callback);
        }

        @Override
        public void onBackInvoked() {
            Native.back();
        }
    }
}
