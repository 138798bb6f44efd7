package org.footlight;

import android.app.Activity;
import android.content.ActivityNotFoundException;
import android.content.ClipData;
import android.content.ClipboardManager;
import android.content.Context;
import android.content.Intent;
import android.net.Uri;
import android.os.Build;
import android.os.Handler;
import android.os.Looper;
import android.os.VibrationAttributes;
import android.os.VibrationEffect;
import android.os.Vibrator;
import android.util.Log;
import java.util.ArrayDeque;
import java.util.function.Consumer;

/** Joins the process's one game to whichever activity shows it. */
final class Host {
    private static final Handler UI = new Handler(Looper.getMainLooper());
    /** Messages that have come while no game was running. */
    private static final ArrayDeque<Runnable> UNSENT = new ArrayDeque<>();
    private static Host running;

    final AudioFocus audioFocus;
    final Permissions permissions = new Permissions();
    boolean takesBack = true;
    float frameRate;
    private final Context application;
    private final Tilt tilt;
    private final ArrayDeque<Consumer<GameActivity>> waiting = new ArrayDeque<>();
    private GameActivity activity;
    private boolean isInForeground;
    private boolean keepsScreenOn;
    private boolean wantsTilt;

    private Host(Context application) {
        this.application = application;
        audioFocus = new AudioFocus(application, this);
        tilt = new Tilt(application);
    }

    /** Starts the game unless it is running. */
    static Host of(Context context) {
        if (running == null) {
            Context application = context.getApplicationContext();
            running = new Host(application);
            Native.start(running, application, application.getAssets(), application.getFilesDir().getPath());
            sendUnsent();
            // Stopping an app by force forgets its alarms.
            Notifications.restoreAlarms(application);
        }
        return running;
    }

    static void send(String name, String json) {
        UI.post(() -> {
            UNSENT.add(() -> Native.message(name, json));
            sendUnsent();
        });
    }

    private static void sendUnsent() {
        while (running != null && !UNSENT.isEmpty()) {
            UNSENT.remove().run();
        }
    }

    static void warn(String message) {
        Log.w("footlight", message);
    }

    /** Any of the game's threads can call this. */
    Connection newConnection() {
        return new Connection();
    }

    boolean hasEnded() {
        return running != this;
    }

    boolean shows(Activity other) {
        return activity == other;
    }

    void adopt(GameActivity next) {
        if (activity == next || hasEnded()) {
            return;
        }
        release(activity);
        activity = next;
        Native.setActivity(next);
        next.report(next.getResources().getConfiguration());
        next.view.setKeepScreenOn(keepsScreenOn);
        next.followBack();
        next.fit.report();
        next.view.connect();
        // Once a subclass has finished its own onCreate.
        UI.post(this::runWaiting);
    }

    void release(GameActivity old) {
        if (old != null && activity == old) {
            setInForeground(false);
            activity = null;
            Native.setActivity(null);
            Native.setSurface(null);
        }
    }

    void setInForeground(boolean isNow) {
        isInForeground = isNow;
        Native.setFocused(isNow);
        audioFocus.setInForeground(isNow);
        tilt.follow(wantsTilt && isNow ? activity : null);
    }

    /** Has the game pause, as it does for a call, and leaves it to the game whether to go on. */
    void interrupt() {
        Native.setFocused(false);
        Native.setFocused(isInForeground);
    }

    /** Runs on the UI thread, as soon as there is an activity. */
    private void withActivity(Consumer<GameActivity> task) {
        UI.post(() -> {
            waiting.add(task);
            runWaiting();
        });
    }

    private void runWaiting() {
        while (activity != null && !waiting.isEmpty()) {
            waiting.remove().accept(activity);
        }
    }

    private void start(Intent intent, String purpose) {
        withActivity(shown -> {
            try {
                shown.startActivity(intent);
            } catch (ActivityNotFoundException | SecurityException cause) {
                warn("could not " + purpose + ": " + cause.getMessage());
            }
        });
    }

    // The game's thread calls the rest, from src/platform/android/phone.rs.

    void finish() {
        UI.post(() -> {
            GameActivity last = activity;
            release(last);
            running = null;
            if (last != null) {
                last.finish();
            }
        });
    }

    void message(String name, String json) {
        withActivity(shown -> shown.onMessage(name, json));
    }

    void openUrl(String url) {
        // Intents match a scheme only in lower case.
        start(new Intent(Intent.ACTION_VIEW, Uri.parse(url).normalizeScheme()), "open " + url);
    }

    void share(String text) {
        Intent intent = new Intent(Intent.ACTION_SEND).setType("text/plain").putExtra(Intent.EXTRA_TEXT, text);
        start(Intent.createChooser(intent, null), "share");
    }

    /** With no usage, a short one would count as feedback for a touch, which many players turn off. */
    @SuppressWarnings("deprecation") // Until Android 13 there is no other way.
    void vibrate(float seconds) {
        Vibrator vibrator = application.getSystemService(Vibrator.class);
        VibrationEffect effect =
                VibrationEffect.createOneShot(Math.max(1, Math.round(1000 * seconds)), VibrationEffect.DEFAULT_AMPLITUDE);
        if (Build.VERSION.SDK_INT >= 33) {
            vibrator.vibrate(effect, VibrationAttributes.createForUsage(VibrationAttributes.USAGE_MEDIA));
        } else {
            vibrator.vibrate(effect, AudioFocus.GAME);
        }
    }

    void copy(String text) {
        // Android 8.0 gives the clipboard only to a thread that has a looper.
        UI.post(() -> application.getSystemService(ClipboardManager.class).setPrimaryClip(ClipData.newPlainText(null, text)));
    }

    void paste() {
        withActivity(shown -> {
            ClipData clip = shown.getSystemService(ClipboardManager.class).getPrimaryClip();
            Native.paste(clip == null ? "" : clip.getItemAt(0).coerceToText(shown).toString());
        });
    }

    void askPermission(String name) {
        withActivity(shown -> permissions.ask(shown, name));
    }

    void schedule(String id, String title, String body, float delay) {
        Notifications.schedule(application, id, title, body, delay);
    }

    void cancel(String id) {
        Notifications.cancel(application, id);
    }

    void keepScreenOn(boolean keepOn) {
        withActivity(shown -> shown.view.setKeepScreenOn(keepsScreenOn = keepOn));
    }

    void setCaret(boolean hasOne, boolean isMultiline, float bottom) {
        withActivity(shown -> {
            shown.field.setOpen(hasOne, isMultiline, shown.view);
            shown.fit.keepAboveKeyboard(bottom);
        });
    }

    void seedField(String text) {
        withActivity(shown -> shown.field.seed(text));
    }

    void showKeyboard(boolean show) {
        withActivity(shown -> shown.field.showKeyboard(show));
    }

    void narrate(String json) {
        withActivity(shown -> shown.view.narrator.update(json));
    }

    void setNeeds(boolean back, boolean sensor, boolean sound, float rate) {
        withActivity(shown -> {
            takesBack = back;
            wantsTilt = sensor;
            frameRate = rate;
            shown.followBack();
            shown.view.followFrameRate();
            tilt.follow(wantsTilt && isInForeground ? shown : null);
            audioFocus.setWanted(sound);
        });
    }
}
