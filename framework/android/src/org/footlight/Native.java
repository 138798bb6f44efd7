package org.footlight;

import android.app.Activity;
import android.content.Context;
import android.content.res.AssetManager;
import android.view.Surface;

/** The game's library, in src/platform/android/natives.rs. Only the UI thread calls these. */
final class Native {
    // The phases of a touch.
    static final int DOWN = 0, MOVE = 1, UP = 2, CANCEL = 3;
    // What a screen reader can do.
    static final int ACTIVATE = 0, REVEAL = 1, FORWARD = 2, BACKWARD = 3;

    static {
        System.loadLibrary("main");
    }

    private Native() {}

    static native void start(Host host, Context application, AssetManager assets, String folder);

    static native void setActivity(Activity activity);

    /** Returns once the game has let go of the last one. */
    static native void setSurface(Surface surface);

    static native void redraw();

    /** Returns once a game that loses the focus has paused. */
    static native void setFocused(boolean isFocused);

    static native void configure(float density, String locale);

    static native void setInsets(int left, int top, int right, int bottom);

    static native void lowMemory();

    static native void setMuted(boolean isMuted);

    /** The mouse is pointer -1. */
    static native void touch(int pointer, int phase, float x, float y);

    static native void hover(float x, float y);

    static native void wheel(float x, float y, float right, float down);

    static native void click(boolean isRight, boolean isDown, float x, float y);

    /** Returns whether a game can have the key. */
    static native boolean key(int device, int source, int code, int scanCode, boolean isDown);

    static native void typeLetter(int letter);

    static native void setLetter(int code, int scanCode, int letter);

    /** By the numbers of MotionEvent's axes. */
    static native void setAxes(int device, float[] axes);

    static native void tilt(float x, float y);

    static native void back();

    static native void setField(String settled, String composing, boolean isSeed);

    static native void paste(String text);

    static native void message(String name, String json);

    static native void setNarrated(boolean isNarrated);

    static native void assist(int node, int action);
}
