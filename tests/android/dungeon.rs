use crate::DUNGEON_APP;
use crate::stand_in;
use crate::support::*;

#[test]
#[ignore = "needs the x86_64-linux-android target, Mesa's EGL and Robolectric"]
fn a_game_in_lua_is_played() {
    stand_in::play(&DUNGEON_APP, 36, |phone| {
        let [title, cellar] = dungeon_frames();
        phone.configure(|phone| (phone.size, phone.dots_per_inch) = ([960, 600], 320));
        phone.launch();
        phone.wait_for_frame("the title", |frame| same_in(frame, &title, DUNGEON_HEADING));
        assert_eq!(phone.count_lines("recursion\tstack overflow"), 2);

        phone.tap(480.0, 400.0);
        let start =
            phone.wait_for_frame("the cellar", |frame| same_in(frame, &cellar, DUNGEON_CHESTS));
        // No touch counts until the fade is over.
        wait_for("a walk", || {
            phone.finger_down(0, 200.0, 400.0);
            phone.finger_move(0, 320.0, 400.0);
            std::thread::sleep(std::time::Duration::from_millis(300));
            phone.finger_up(0);
            (!same_in(&phone.last_frame(), &start, DUNGEON_CHESTS)).then_some(())
        });

        phone.back();
        phone.wait_for_frame("the title again", |frame| same_in(frame, &title, DUNGEON_HEADING));
    });
}
