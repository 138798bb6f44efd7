package org.footlight;

import android.app.Activity;
import android.app.NotificationManager;
import android.content.Context;
import android.content.pm.PackageManager;
import android.os.Build;
import java.util.ArrayDeque;
import java.util.Locale;
import org.json.JSONObject;

/** Asks for permissions one at a time, since Android refuses a question while another is open. */
final class Permissions {
    /** Any number that a subclass of the activity is unlikely to use. */
    private static final int REQUEST = 0xf007;
    private static final String NOTIFICATIONS = "android.permission.POST_NOTIFICATIONS";

    /** As the game spelt them. The first is being asked for. */
    private final ArrayDeque<String> waiting = new ArrayDeque<>();

    void ask(Activity activity, String name) {
        waiting.add(name);
        if (waiting.size() == 1) {
            askNext(activity);
        }
    }

    void onResult(Activity activity, int request) {
        if (request == REQUEST && !waiting.isEmpty()) {
            String name = waiting.remove();
            GameActivity.send("footlight.permission",
                    "{\"permission\":" + JSONObject.quote(name) + ",\"is_granted\":" + isGranted(activity, name) + "}");
            askNext(activity);
        }
    }

    private void askNext(Activity activity) {
        String name = waiting.peek();
        if (name != null && (isGranted(activity, name) || isUnknownHere(name))) {
            onResult(activity, REQUEST);
        } else if (name != null) {
            activity.requestPermissions(new String[] {inFull(name)}, REQUEST);
        }
    }

    private static boolean isGranted(Context context, String name) {
        return isUnknownHere(name)
                ? context.getSystemService(NotificationManager.class).areNotificationsEnabled()
                : context.checkSelfPermission(inFull(name)) == PackageManager.PERMISSION_GRANTED;
    }

    private static boolean isUnknownHere(String name) {
        return Build.VERSION.SDK_INT < 33 && inFull(name).equals(NOTIFICATIONS);
    }

    private static String inFull(String name) {
        return name.contains(".") ? name : "android.permission." + name.toUpperCase(Locale.ROOT);
    }
}
