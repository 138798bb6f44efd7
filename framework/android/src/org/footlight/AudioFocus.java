package org.footlight;

import android.content.BroadcastReceiver;
import android.content.Context;
import android.content.Intent;
import android.content.IntentFilter;
import android.media.AudioAttributes;
import android.media.AudioFocusRequest;
import android.media.AudioManager;

/**
 * Shares the speaker with other apps. When one takes it, or headphones come out, the game pauses. It is then silent until the
 * speaker is given back or the player touches the game.
 */
final class AudioFocus extends BroadcastReceiver {
    static final AudioAttributes GAME = new AudioAttributes.Builder()
            .setUsage(AudioAttributes.USAGE_GAME)
            .setContentType(AudioAttributes.CONTENT_TYPE_MUSIC)
            .build();

    private final Context application;
    private final Host host;
    private final AudioFocusRequest request = new AudioFocusRequest.Builder(AudioManager.AUDIOFOCUS_GAIN)
            .setAudioAttributes(GAME)
            .setOnAudioFocusChangeListener(this::onChange)
            .build();
    private boolean isWanted;
    private boolean isInForeground;
    private boolean isActive;
    private boolean isMuted;
    private boolean isUnplugged;

    AudioFocus(Context application, Host host) {
        this.application = application;
        this.host = host;
    }

    /** A game that has made no sound leaves the player's music alone. */
    void setWanted(boolean isNow) {
        isWanted = isNow;
        follow();
    }

    void setInForeground(boolean isNow) {
        isInForeground = isNow;
        follow();
    }

    void onPlayerInput() {
        if (isActive && isMuted) {
            ask();
        }
    }

    private void follow() {
        if (isActive == (isWanted && isInForeground)) {
            return;
        }
        isActive = !isActive;
        if (isActive) {
            application.registerReceiver(this, new IntentFilter(AudioManager.ACTION_AUDIO_BECOMING_NOISY));
            ask();
        } else {
            application.unregisterReceiver(this);
            application.getSystemService(AudioManager.class).abandonAudioFocusRequest(request);
        }
    }

    private void ask() {
        isUnplugged = false;
        int answer = application.getSystemService(AudioManager.class).requestAudioFocus(request);
        setMuted(answer != AudioManager.AUDIOFOCUS_REQUEST_GRANTED);
    }

    /** Android itself turns the game down under a short sound. */
    private void onChange(int change) {
        if (change == AudioManager.AUDIOFOCUS_GAIN) {
            setMuted(isUnplugged);
        } else if (change != AudioManager.AUDIOFOCUS_LOSS_TRANSIENT_CAN_DUCK) {
            setMuted(true);
            host.interrupt();
        }
    }

    @Override
    public void onReceive(Context context, Intent intent) {
        isUnplugged = true;
        onChange(AudioManager.AUDIOFOCUS_LOSS);
    }

    private void setMuted(boolean isNow) {
        isMuted = isNow;
        Native.setMuted(isNow);
    }
}
