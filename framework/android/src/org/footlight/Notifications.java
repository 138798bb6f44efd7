package org.footlight;

import android.app.AlarmManager;
import android.app.Notification;
import android.app.NotificationChannel;
import android.app.NotificationManager;
import android.app.PendingIntent;
import android.content.BroadcastReceiver;
import android.content.Context;
import android.content.Intent;
import android.content.SharedPreferences;
import android.net.Uri;
import org.json.JSONArray;
import org.json.JSONException;

/** Shows a game's notifications when they are due, with no need of the game's library. */
public final class Notifications extends BroadcastReceiver {
    private static final String SCHEME = "footlight-notification";
    private static final String CHANNEL = "footlight";
    private static final int FLAGS = PendingIntent.FLAG_IMMUTABLE | PendingIntent.FLAG_UPDATE_CURRENT;

    /** Android makes it. */
    public Notifications() {}

    static void schedule(Context context, String id, String title, String body, float delay) {
        long due = System.currentTimeMillis() + (long) Math.min(1000.0 * delay, Long.MAX_VALUE / 2);
        store(context).edit().putString(id, new JSONArray().put(due).put(title).put(body).toString()).commit();
        setAlarm(context, id, due);
    }

    static void cancel(Context context, String id) {
        store(context).edit().remove(id).commit();
        context.getSystemService(AlarmManager.class).cancel(alarm(context, id));
        context.getSystemService(NotificationManager.class).cancel(id, 0);
    }

    /** The id of the notification that an intent comes from, or null. */
    static String openedBy(Intent intent) {
        return SCHEME.equals(intent.getScheme()) ? intent.getData().getSchemeSpecificPart() : null;
    }

    /** Hears an alarm, or that the phone has restarted, which forgets all alarms. */
    @Override
    public void onReceive(Context context, Intent intent) {
        String id = openedBy(intent);
        if (id == null) {
            restoreAlarms(context);
        } else if (store(context).contains(id)) {
            JSONArray saved = read(context, id);
            store(context).edit().remove(id).apply();
            show(context, id, saved.optString(1), saved.optString(2));
        }
    }

    static void restoreAlarms(Context context) {
        for (String id : store(context).getAll().keySet()) {
            setAlarm(context, id, read(context, id).optLong(0));
        }
    }

    /** When it is due, its title and its body. */
    private static JSONArray read(Context context, String id) {
        try {
            return new JSONArray(store(context).getString(id, "[]"));
        } catch (JSONException cause) {
            throw new IllegalStateException(cause);
        }
    }

    private static void show(Context context, String id, String title, String body) {
        NotificationManager manager = context.getSystemService(NotificationManager.class);
        CharSequence label = context.getApplicationInfo().loadLabel(context.getPackageManager());
        manager.createNotificationChannel(new NotificationChannel(CHANNEL, label, NotificationManager.IMPORTANCE_DEFAULT));
        Intent open = context.getPackageManager().getLaunchIntentForPackage(context.getPackageName()).setData(address(id));
        // The adaptive icon itself would crash the status bar of Android 8.0.
        int icon = context.getResources().getIdentifier("icon_foreground", "drawable", context.getPackageName());
        manager.notify(id, 0, new Notification.Builder(context, CHANNEL)
                .setSmallIcon(icon)
                .setContentTitle(title)
                .setContentText(body)
                .setContentIntent(PendingIntent.getActivity(context, 0, open.addFlags(Intent.FLAG_ACTIVITY_SINGLE_TOP), FLAGS))
                .setAutoCancel(true)
                .build());
    }

    /** An exact alarm would need a permission that Google Play keeps for clocks. */
    private static void setAlarm(Context context, String id, long due) {
        context.getSystemService(AlarmManager.class).setAndAllowWhileIdle(AlarmManager.RTC_WAKEUP, due, alarm(context, id));
    }

    private static PendingIntent alarm(Context context, String id) {
        return PendingIntent.getBroadcast(context, 0, new Intent(context, Notifications.class).setData(address(id)), FLAGS);
    }

    /** Intents that differ only in their extras count as one. */
    private static Uri address(String id) {
        return Uri.fromParts(SCHEME, id, null);
    }

    private static SharedPreferences store(Context context) {
        return context.getSharedPreferences("footlight.notifications", Context.MODE_PRIVATE);
    }
}
