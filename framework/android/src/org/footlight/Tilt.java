package org.footlight;

import android.app.Activity;
import android.content.Context;
import android.hardware.Sensor;
import android.hardware.SensorEvent;
import android.hardware.SensorEventListener;
import android.hardware.SensorManager;

/** The accelerometer, which draws power for as long as it is heard. */
final class Tilt implements SensorEventListener {
    private final SensorManager manager;
    private Activity activity;

    Tilt(Context application) {
        manager = application.getSystemService(SensorManager.class);
    }

    /** Null turns it off. */
    void follow(Activity shown) {
        if (shown == null) {
            manager.unregisterListener(this);
        } else if (activity == null) {
            manager.registerListener(this, manager.getDefaultSensor(Sensor.TYPE_ACCELEROMETER), SensorManager.SENSOR_DELAY_GAME);
        }
        activity = shown;
    }

    @Override
    @SuppressWarnings("deprecation") // Until Android 11 there is no other way to the display.
    public void onSensorChanged(SensorEvent event) {
        if (activity == null) {
            return;
        }
        // It reads the push against gravity, with y up, along the device's own axes.
        float x = -event.values[0] / SensorManager.STANDARD_GRAVITY;
        float y = event.values[1] / SensorManager.STANDARD_GRAVITY;
        for (int turns = activity.getWindowManager().getDefaultDisplay().getRotation(); turns > 0; turns--) {
            float before = x;
            x = y;
            y = -before;
        }
        Native.tilt(x, y);
    }

    @Override
    public void onAccuracyChanged(Sensor sensor, int accuracy) {}
}
