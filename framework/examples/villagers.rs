//! Two areas joined by a door, and NPCs who come and go by the clock. It needs the feature `paths`.

use footlight::prelude::*;
use footlight::{Assets, Factory, World, WorldPlan};

const WORLD: &str = r##"(
    starts_at: "17:58",
    areas: {"yard": "yard.tmx", "house": "house.tmx"},
    npcs: [
        (
            name: "Gardener", speed: 120, prefab: TextSprite(text: "☺\nGardener", align: Center, color: "#b5f04a"),
            schedule: {"06:00": "yard/bed", "18:00": "house/table", "18:20": "yard/bed"},
        ),
        (
            name: "Cook", speed: 90, prefab: TextSprite(text: "☺\nCook", align: Center, color: "#8fd3ff"),
            schedule: {"06:00": "house/table", "18:02": "yard/bed", "18:25": "house/table"},
        ),
    ],
)"##;

/// What Tiled would save: a named place with some scenery behind it, and a door with a label on it.
fn map(color: &str, place: &str, scenery: &str, door_x: u32, to: &str) -> String {
    format!(
        r##"<map orientation="orthogonal" width="30" height="17" tilewidth="32" tileheight="32" backgroundcolor="{color}">
          <objectgroup>
            <object x="280" y="90" width="400" height="70">
              <text color="#ff9fc0" pixelsize="48" halign="center">{scenery}</text>
            </object>
            <object name="{place}" x="480" y="180"><point/></object>
            <object name="door" type="Door" x="{door_x}" y="280" width="80" height="110">
              <properties><property name="to" value="{to}/door"/></properties>
              <text color="#ffffff" pixelsize="80" halign="center" valign="center">⌂</text>
            </object>
          </objectgroup>
        </map>"##
    )
}

#[derive(Default)]
struct Evening {
    /// The player and the report.
    parts: Option<[Handle<TextSprite>; 2]>,
}

impl Screen for Evening {
    fn on_enter(&mut self, cx: &mut Context) {
        let player = cx.add(
            TextSprite::new("☺\nYou").with_align(Align::Center).with_color(Color::hex(0xffb347)),
        );
        let report = cx.add_to(
            cx.hud(),
            TextSprite::new("")
                .with_font_size(18.0)
                .with_anchor(Anchor::TOP_LEFT)
                .at(vec2(16.0, 12.0)),
        );
        cx.enter_area("yard/bed", player).expect("the place is in the map above");
        self.parts = Some([player, report]);
    }

    fn update(&mut self, cx: &mut Context) {
        let Some([player, report]) = self.parts else { return };
        let stride = cx.controls().direction("walk") * 240.0 * cx.dt();
        cx[player].move_by(stride);

        let world = cx.shared::<World>();
        let npcs =
            String::from_iter(world.npcs().map(|npc| {
                format!("\n{} is in the {}, bound for {}", npc.name, npc.area, npc.goal)
            }));
        let text = format!("{}    Arrows: walk{npcs}", world.time());
        cx[report].set_text(text);
    }
}

fn main() -> footlight::Result<()> {
    // A game would keep the files under assets/, and pass `res::WORLD_RON` and `res::all()`.
    let assets = Assets::from_files([
        ("world.ron", WORLD.into()),
        ("yard.tmx", map("#1d4034", "bed", "✿ ❀ ✿ ❀ ✿", 840, "house")),
        ("house.tmx", map("#402a1d", "table", "☕ ♨ ☕", 40, "yard")),
    ]);
    let world = World::new(assets.load::<WorldPlan>("world.ron")?, Factory::new(assets))?;
    let controls = Controls::new().with_direction("walk", [Input::ARROWS]);
    App::new("Villagers", Evening::default())
        .with_shared(world)
        .with_controls(controls)
        .run_with(Flags::from_args())
}
