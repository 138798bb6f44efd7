package game;

import org.footlight.GameActivity;

/** The game's own Java. It answers the game with {@code send}, and can put views in {@code getOverlay()}. */
public class MainActivity extends GameActivity {
    /** Android makes it. */
    public MainActivity() {}

    @Override
    protected void onMessage(String name, String json) {
        super.onMessage(name, json);
    }
}
