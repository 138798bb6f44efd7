package stand_in;

import static org.robolectric.Shadows.shadowOf;

import android.app.Activity;
import android.app.AlarmManager;
import android.app.Application;
import android.app.Notification;
import android.app.NotificationManager;
import android.content.BroadcastReceiver;
import android.content.Intent;
import android.content.pm.PackageManager;
import android.graphics.Insets;
import android.graphics.Rect;
import android.hardware.Sensor;
import android.hardware.SensorManager;
import android.media.AudioAttributes;
import android.media.AudioManager;
import android.net.Uri;
import android.os.Build;
import android.os.Bundle;
import android.os.Looper;
import android.os.VibrationAttributes;
import android.os.Vibrator;
import android.util.Log;
import android.view.DisplayCutout;
import android.view.Surface;
import android.view.SurfaceHolder;
import android.view.View;
import android.view.ViewGroup;
import android.view.WindowInsets;
import android.view.inputmethod.InputMethodManager;
import android.widget.FrameLayout;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.footlight.GameActivity;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.robolectric.Robolectric;
import org.robolectric.RobolectricTestRunner;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.android.controller.ActivityController;
import org.robolectric.annotation.Config;
import org.robolectric.annotation.GraphicsMode;
import org.robolectric.shadows.ShadowActivity;
import org.robolectric.shadows.ShadowAlarmManager;
import org.robolectric.shadows.ShadowAudioManager;
import org.robolectric.shadows.ShadowLog;
import org.robolectric.shadows.ShadowSensor;
import org.robolectric.shadows.ShadowVibrator;
import org.robolectric.util.ReflectionHelpers;

/** What Android does to an app, and what it can be asked. */
@RunWith(RobolectricTestRunner.class)
@Config(sdk = {26, 28, 36}, application = Phone.App.class)
@GraphicsMode(GraphicsMode.Mode.LEGACY)
@SuppressWarnings("deprecation") // It plays old versions too.
public final class Phone {
    private static final int KEYBOARD_HEIGHT = 80;

    final Application app = RuntimeEnvironment.getApplication();
    Activity activity;
    Class<?> natives;
    private final Player player = new Player(this);
    private final Rect notch = new Rect();
    private ActivityController<Shop> controller;
    private ActivityController<Shop> oldController;
    private boolean isStopped;
    private SurfaceHolder.Callback2 surfaceOwner;
    private float frameRate;
    private ShadowActivity.PermissionsRequest answered;

    /** Its files outlast the process. */
    public static class App extends Application {
        public App() {}

        @Override
        public File getFilesDir() {
            return new File(System.getProperty("files"));
        }
    }

    /** A game's own activity. */
    public static class Shop extends GameActivity {
        public Shop() {}

        @Override
        protected void onMessage(String name, String json) {
            send(name.replace("buy", "bought"), json.replace("}", ",\"coins\":100}"));
        }
    }

    public Phone() {}

    @Test
    @SuppressWarnings("unchecked")
    public void play() throws ClassNotFoundException {
        natives = Class.forName("org.footlight.Native");
        shadowOf(service(SensorManager.class)).addSensor(ShadowSensor.newInstance(Sensor.TYPE_ACCELEROMETER));
        // The manifest says so, but Robolectric's parser is older than the attribute.
        if (Build.VERSION.SDK_INT >= 33) {
            app.getApplicationInfo().setEnableOnBackInvokedCallback(true);
        }
        ((Consumer<Object>) System.getProperties().get("script")).accept(this);
    }

    /** A method's name and its arguments, with tabs between. */
    String call(String line) {
        String[] words = line.split("\t", -1);
        try {
            for (Object owner : List.of(this, player)) {
                for (Method method : owner.getClass().getDeclaredMethods()) {
                    if (method.getName().equals(words[0])) {
                        Object[] arguments = new Object[words.length - 1];
                        Arrays.setAll(arguments, place -> parse(method.getParameterTypes()[place], words[place + 1]));
                        return String.valueOf(method.invoke(owner, arguments));
                    }
                }
            }
            throw new NoSuchMethodException(words[0]);
        } catch (ReflectiveOperationException | RuntimeException | LinkageError cause) {
            return "THROWN " + Log.getStackTraceString(cause);
        }
    }

    private static Object parse(Class<?> type, String word) {
        return switch (type.getName()) {
            case "int" -> Integer.valueOf(word);
            case "float" -> Float.valueOf(word);
            case "boolean" -> Boolean.valueOf(word);
            default -> word;
        };
    }

    String nativeMethods() {
        return Arrays.stream(natives.getDeclaredMethods())
                .filter(it -> Modifier.isNative(it.getModifiers()))
                .map(it -> it.getName() + " " + MethodType.methodType(it.getReturnType(), it.getParameterTypes()).descriptorString())
                .collect(Collectors.joining("\n"));
    }

    /** Returns a line, with its priority, for each thing that the app has logged or started. */
    String settle() {
        shadowOf(Looper.getMainLooper()).idle();
        if (activity != null) {
            root().dispatchApplyWindowInsets(insets());
        }
        List<String> lines = new ArrayList<>();
        ShadowLog.getLogsForTag("footlight").forEach(it -> lines.add(it.type + " " + it.msg));
        ShadowLog.clear();
        for (Intent intent; (intent = shadowOf(app).getNextStartedActivity()) != null; ) {
            Intent shared = intent.getParcelableExtra(Intent.EXTRA_INTENT);
            lines.add("4 started " + intent.getAction() + " " + (shared == null ? intent.getData() : shared.getStringExtra(Intent.EXTRA_TEXT)));
        }
        return String.join("\n", lines);
    }

    <T> T service(Class<T> type) {
        return app.getSystemService(type);
    }

    ViewGroup root() {
        return (ViewGroup) activity.<ViewGroup>findViewById(android.R.id.content).getChildAt(0);
    }

    View gameView() {
        return root().getChildAt(1);
    }

    // The lifecycle.

    void createActivity() {
        create(app.getPackageManager().getLaunchIntentForPackage(app.getPackageName()), null);
    }

    private void create(Intent intent, Bundle state) {
        oldController = controller;
        controller = Robolectric.buildActivity(Shop.class, intent);
        activity = controller.get();
        // The manifest gives it to the class that this one extends.
        activity.setTheme(android.R.style.Theme_Black_NoTitleBar_Fullscreen);
        controller.create(state);
        isStopped = true;
    }

    void resume() {
        if (isStopped) {
            controller.start();
        }
        controller.resume();
        if (!root().isAttachedToWindow()) {
            controller.visible();
        }
        isStopped = false;
    }

    void pause() {
        controller.pause();
    }

    void stop() {
        controller.stop();
        isStopped = true;
    }

    void destroyActivity() {
        controller.destroy();
        controller = null;
        activity = null;
    }

    void destroyOldActivity() {
        oldController.windowFocusChanged(false).stop().destroy();
    }

    void recreateActivity() {
        Intent intent = activity.getIntent();
        controller.pause().stop().destroy();
        create(intent, new Bundle());
        resume();
    }

    void setFocus(boolean hasFocus) {
        if (!hasFocus) {
            activity.getWindow().getDecorView().setSystemUiVisibility(0);
        }
        activity.onWindowFocusChanged(hasFocus);
    }

    void createSurface() {
        Surface surface = new Surface() {
            @Override
            public boolean isValid() {
                return true;
            }

            @Override
            public void setFrameRate(float rate, int compatibility) {
                frameRate = rate;
            }
        };
        SurfaceHolder holder = (SurfaceHolder) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {SurfaceHolder.class}, (self, method, arguments) -> surface);
        surfaceOwner = (SurfaceHolder.Callback2) gameView();
        surfaceOwner.surfaceCreated(holder);
        surfaceOwner.surfaceRedrawNeeded(holder);
    }

    void destroySurface() {
        if (surfaceOwner != null) {
            surfaceOwner.surfaceDestroyed(null);
        }
        surfaceOwner = null;
    }

    void configure(int width, int height, int dots, String locale, int left, int top, int right, int bottom) {
        notch.set(left, top, right, bottom);
        RuntimeEnvironment.setQualifiers(
                String.format("b+%s-w%ddp-h%ddp-%ddpi", locale.replace('-', '+'), width * 160 / dots, height * 160 / dots, dots));
        if (activity != null) {
            activity.onConfigurationChanged(app.getResources().getConfiguration());
            root().dispatchApplyWindowInsets(insets());
        }
        if (surfaceOwner != null) {
            surfaceOwner.surfaceRedrawNeeded(null);
        }
    }

    private WindowInsets insets() {
        int keyboard = showsKeyboard() ? KEYBOARD_HEIGHT : 0;
        if (Build.VERSION.SDK_INT >= 30) {
            return new WindowInsets.Builder()
                    .setInsets(WindowInsets.Type.displayCutout(), Insets.of(notch))
                    .setInsets(WindowInsets.Type.ime(), Insets.of(0, 0, 0, keyboard))
                    .build();
        }
        WindowInsets insets = ReflectionHelpers.callConstructor(
                WindowInsets.class, ReflectionHelpers.ClassParameter.from(Rect.class, new Rect(0, 0, 0, keyboard)));
        // Android 9 lays a window out under a notch only if it has asked.
        if (Build.VERSION.SDK_INT >= 28 && activity.getWindow().getAttributes().layoutInDisplayCutoutMode != 0) {
            ReflectionHelpers.setField(insets, "mDisplayCutout", new DisplayCutout(notch, List.of()));
        }
        return insets;
    }

    void warnOfLowMemory() {
        activity.onTrimMemory(Activity.TRIM_MEMORY_BACKGROUND);
    }

    /** Makes this the one authority that the system trusts. */
    void trust(String certificate) throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null);
        try (InputStream file = new FileInputStream(certificate)) {
            store.setCertificateEntry("authority", CertificateFactory.getInstance("X.509").generateCertificate(file));
        }
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        SSLContext.setDefault(context);
        HttpsURLConnection.setDefaultSSLSocketFactory(context.getSocketFactory());
    }

    // Intents and messages.

    void sendFromJava(String name, String json) {
        GameActivity.send(name, json);
    }

    /** Returns whether the APK's manifest claims it. */
    boolean openLink(String link) {
        Intent intent = new Intent(Intent.ACTION_VIEW, Uri.parse(link)).addCategory(Intent.CATEGORY_BROWSABLE);
        if (app.getPackageManager().queryIntentActivities(intent, PackageManager.MATCH_DEFAULT_ONLY).isEmpty()) {
            return false;
        }
        if (activity == null) {
            create(intent, null);
            resume();
        } else {
            controller.newIntent(intent);
        }
        return true;
    }

    void uninstallBrowser() {
        shadowOf(app).checkActivities(true);
    }

    /** Returns whether that is the question that is open. */
    boolean answer(String permission, boolean grants) {
        ShadowActivity.PermissionsRequest open = shadowOf(activity).getLastRequestedPermission();
        if (open == null || open == answered || !open.requestedPermissions[0].endsWith(permission)) {
            return false;
        }
        answered = open;
        if (grants) {
            shadowOf(app).grantPermissions(open.requestedPermissions);
        }
        ReflectionHelpers.setField(activity, "mHasCurrentPermissionsRequest", false);
        activity.onRequestPermissionsResult(open.requestCode, open.requestedPermissions, new int[] {grants ? 0 : -1});
        return true;
    }

    private List<ShadowAlarmManager.ScheduledAlarm> alarms() {
        return shadowOf(service(AlarmManager.class)).getScheduledAlarms();
    }

    List<Long> minutesToAlarms() {
        return alarms().stream().map(it -> (it.triggerAtTime - System.currentTimeMillis() + 59_000) / 60_000).toList();
    }

    void restart() throws ReflectiveOperationException {
        alarms().forEach(it -> service(AlarmManager.class).cancel(it.operation));
        deliver(new Intent(Intent.ACTION_BOOT_COMPLETED));
    }

    /** To the receiver that the APK's manifest has for it. */
    private void deliver(Intent intent) throws ReflectiveOperationException {
        String name = app.getPackageManager().queryBroadcastReceivers(intent, 0).get(0).activityInfo.name;
        ((BroadcastReceiver) Class.forName(name).getConstructor().newInstance()).onReceive(app, intent);
    }

    /** Returns what the notification says. */
    String ringAlarm() throws ReflectiveOperationException {
        deliver(shadowOf(alarms().get(0).operation).getSavedIntent());
        app.getDrawable(notification().getSmallIcon().getResId());
        return notification().extras.get(Notification.EXTRA_TITLE) + ": " + notification().extras.get(Notification.EXTRA_TEXT);
    }

    void tapNotification() {
        controller.newIntent(shadowOf(notification().contentIntent).getSavedIntent());
    }

    private Notification notification() {
        return shadowOf(service(NotificationManager.class)).getAllNotifications().get(0);
    }

    // Sound.

    boolean hasAudioFocus() {
        ShadowAudioManager audio = shadowOf(service(AudioManager.class));
        return audio.getLastAudioFocusRequest() != null
                && audio.getLastAudioFocusRequest().audioFocusRequest != audio.getLastAbandonedAudioFocusRequest();
    }

    void changeAudioFocus(int change) {
        shadowOf(service(AudioManager.class)).getLastAudioFocusRequest().listener.onAudioFocusChange(change);
    }

    void unplugHeadphones() {
        app.sendBroadcast(new Intent(AudioManager.ACTION_AUDIO_BECOMING_NOISY));
    }

    // What the app has done.

    boolean hasActivity() {
        return activity != null;
    }

    boolean isFinishing() {
        return activity.isFinishing();
    }

    boolean hidesBars() {
        return (activity.getWindow().getDecorView().getSystemUiVisibility() & View.SYSTEM_UI_FLAG_IMMERSIVE_STICKY) != 0;
    }

    boolean keepsScreenOn() {
        return gameView().getKeepScreenOn();
    }

    boolean showsKeyboard() {
        return shadowOf(service(InputMethodManager.class)).isSoftInputVisible();
    }

    boolean sensesTilt() {
        return !shadowOf(service(SensorManager.class)).getListeners().isEmpty();
    }

    int slide() {
        return Math.round(gameView().getTranslationY());
    }

    float frameRate() {
        return frameRate;
    }

    String vibration() {
        ShadowVibrator vibrator = shadowOf(service(Vibrator.class));
        boolean isForGame = Build.VERSION.SDK_INT >= 33
                ? ((VibrationAttributes) vibrator.getVibrationAttributesFromLastVibration()).getUsage() == VibrationAttributes.USAGE_MEDIA
                : vibrator.getAudioAttributesFromLastVibration().getUsage() == AudioAttributes.USAGE_GAME;
        return vibrator.getMilliseconds() + " ms for " + (isForGame ? "a game" : "a touch");
    }

    void showBanner() {
        View banner = new View(activity);
        banner.setOnClickListener(view -> Log.i("footlight", "the banner is tapped"));
        banner.setFocusableInTouchMode(true);
        controller.get().getOverlay().addView(banner, FrameLayout.LayoutParams.MATCH_PARENT, 20);
        banner.requestFocus();
    }
}
