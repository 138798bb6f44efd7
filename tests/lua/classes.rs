//! Classes as entities, components, handlers and drones, and as kinds.

use footlight::prelude::*;
use footlight::{Factory, Inspect, Patch, TiledMap};
use footlight_lua::{Scripted, Scripts};

use crate::support::*;

trait Priced: Entity {
    fn price(&self) -> u32;
}

/// Keeps to the upper hundred units, and counts its hooks.
#[derive(Inspect)]
struct Stall {
    #[inspect(base)]
    label: TextSprite,
    price: u32,
    #[inspect(state)]
    calls: Vec<String>,
}

#[entity(extends(label: TextSprite), implements(Priced, Transformable, Touchable))]
impl Entity for Stall {
    fn on_attach(&mut self, _: &mut Context) {
        self.calls.push("attach".into());
    }

    fn update(&mut self, _: &mut Context) -> Activity {
        self.calls.push("update".into());
        Activity::Asleep
    }
}

impl Priced for Stall {
    fn price(&self) -> u32 {
        self.price
    }
}

#[inherit]
impl Transformable for Stall {
    fn set_transform(&mut self, mut transform: Transform) {
        transform.position.y = transform.position.y.min(100.0);
        self.label.set_transform(transform);
    }
}

impl Touchable for Stall {
    fn on_touch(&mut self, touch: &Touch, _: &mut Context) -> Propagation {
        self.calls.push(format!("{:?}", touch.phase()));
        Propagation::Stop
    }
}

fn with_stall(source: &str) -> Harness {
    Harness::new(app(&load(Factory::new(assets(&[("a.lua", source)])).with_kind::<Stall>("Stall"))))
}

#[test]
fn three_levels_override_hooks_and_call_their_bases() {
    let mut game = with_stall(
        r#"
        local Gold = class("Gold", "Bakery")
        Gold.params = { price = 9, smell = "saffron" }
        function Gold:on_attach() note("gold", #self.calls) Gold.super.on_attach(self) note("done", #self.calls) end
        function Gold:cry() return Gold.super.cry(self) .. "!" end
        function Gold:on_touch(touch) if touch.is_tap then return Gold.super.on_touch(self, touch) end end

        local Bakery = class("Bakery", "Stall")
        Bakery.params = { text = "Bread", price = 2, smell = "yeast" }
        function Bakery:on_attach() Bakery.super.on_attach(self) note(self:cry()) end
        function Bakery:cry() return self.smell .. " " .. self.price end

        function go() scene.spawn("Gold", { name = "gold", x = 50, y = 50 }) end
        "#,
    );
    assert_eq!(go(&mut game), ["gold 0", "saffron 9!", "done 1"]);
    game.tap(vec2(50.0, 50.0));
    let stall = game.scene().find::<Stall>("gold").unwrap();
    assert_eq!(
        Vec::from_iter(stall.calls.iter().filter(|call| *call != "update")),
        ["attach", "Up"]
    );
    assert_eq!(game.scene().all::<dyn Priced>().next().unwrap().1.price(), 9);
    let gold = game.scene().find::<Scripted>("gold").unwrap();
    assert!(gold.is_a("Gold") && gold.is_a("Bakery") && !gold.is_a("Main"));
}

#[test]
fn an_override_replaces_its_bases_update_but_not_its_attach_or_its_transform() {
    let mut game = with_stall(
        r#"
        local Cart = class("Cart", "Stall")
        Cart.params = { text = "", price = 1 }
        function Cart:on_attach() end
        function Cart:update(dt) self.x, self.y = self.x + 60 * dt, self.y + 600 * dt end
        function go() scene.spawn("Cart", { name = "cart" }) end
        "#,
    );
    go(&mut game);
    game.advance(0.5);
    assert_eq!(game.scene().find::<Stall>("cart").unwrap().calls, ["attach"]);
    assert!(position(&game, "cart").abs_diff_eq(vec2(30.0, 100.0), 1e-3));
}

#[test]
fn behaviours_and_queries_tell_the_truth_of_each_class() {
    let mut game = game(&[(
        "a.lua",
        r#"
        class("Rock", "Sprite")
        class("Word", "TextSprite").params = { text = "a" }
        class("Bell", "Sprite").on_touch = function() end
        class("Trap", "Group").on_collision = function() end
        function go() for _, kind in ipairs { "Rock", "Word", "Bell", "Trap", "Rock" } do scene.spawn(kind, { name = kind }) end end
        "#,
    )]);
    go(&mut game);
    let scene = game.scene();
    let has = |behavior| {
        ["Rock", "Word", "Bell", "Trap"]
            .map(|name| scene.find::<dyn Entity>(name).unwrap().has_behavior(behavior))
    };
    assert_eq!(has(Behavior::Touchable), [false, false, true, false]);
    assert_eq!(has(Behavior::of::<dyn Collidable>()), [false, false, false, true]);
    assert_eq!(
        [Behavior::Transformable, Behavior::Renderable, Behavior::Animatable].map(has),
        [[true; 4]; 3]
    );
    let counts = [
        scene.count::<Scripted>(),
        scene.count::<TextSprite>(),
        scene.count::<dyn Touchable>(),
        scene.count::<dyn Collidable>(),
    ];
    assert_eq!(counts, [5, 1, 1, 1]);
}

#[test]
fn in_update_x_and_y_agree_with_position_and_with_other_scripts() {
    let mut game = game(&[(
        "a.lua",
        r#"
        local Ant = class("Ant", "Sprite")
        function Ant:update()
          self.x = 3
          note(self.position, self:world_position())
          self.position = vec2(5, 6)
          note(self.x, self.y)
          self.y = 7
        end
        function go() if ant then ant.x = ant.x + 1 note(ant.x, ant.y) else ant = scene.spawn("Ant", nil, scene.spawn("Group", { x = 10 })) end end
        "#,
    )]);
    go(&mut game);
    assert_eq!(after(&mut game, 1.0 / 60.0), ["vec2(3, 0) vec2(13, 0)", "5.0 6.0"]);
    assert_eq!(go(&mut game), ["6.0 7.0"]);
}

const PARTS: &str = r#"
    local Shield = class("Shield", "Component")
    Shield.params = { points = 10 }
    function Shield:on_damage(damage)
      local taken = math.min(self.points, damage.amount)
      self.points, damage.amount = self.points - taken, damage.amount - taken
      if self.points == 0 then self.owner:detach("Shield") end
    end
    function Shield:on_detach() note("broken", self.owner.name, self.owner.Shield) end

    local Spin = class("Spin", "Component")
    function Spin:update(dt) self.owner.rotation = self.owner.rotation + dt; assert(self.owner.Spin == self) end

    local Slide = class("Drift", "AnimationHandler")
    Slide.params = { left = 0.5 }
    function Slide:advance(dt)
      self.owner.x, self.left = self.owner.x + 60 * dt, self.left - dt
      if self.left < 0.001 then self.owner:send("Damage", { amount = 25 }) return true end
    end
"#;

#[test]
fn components_and_handlers_go_on_an_entity_from_rust() {
    let prefab = r#"Sprite(name: "hero", components: [Health(max: 100), Shield(points: 20), Spin(), Drift()])"#;
    let mut game = game(&[("parts.lua", PARTS), ("hero.ron", prefab)]);
    let factory = scripts_of(&mut game).factory().clone();
    let hero =
        game.with_context(|cx| cx.spawn(&factory.load("hero.ron").unwrap(), cx.root(), Vec2::ZERO));
    assert_eq!(after(&mut game, 1.0), ["broken hero nil"]);

    let described = factory.describe(game.scene(), hero).unwrap();
    assert_eq!(
        Vec::from_iter(described.components().iter().map(|part| part.kind())),
        ["Health", "Spin"]
    );
    assert_eq!(described.get::<f32>("Health.current").unwrap(), 95.0);
    assert!((described.get::<f32>("rotation").unwrap() - 1.0).abs() < 1e-4);
    assert!(position(&game, "hero").abs_diff_eq(vec2(30.0, 0.0), 1e-3));
}

#[test]
fn a_lizard_on_a_map_gets_its_properties_and_its_drone() {
    let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16"><objectgroup id="1">
        <object id="1" name="lizard" type="Lizard" x="40" y="8"><properties>
            <property name="is_enemy_object" type="bool" value="true"/><property name="drone" value="Hunter"/>
            <property name="Hunter.speed" type="int" value="30"/><property name="mood" value="42"/>
            <property name="den" value="(3, 4)"/><property name="prey" value="fly"/><property name="mate" type="object" value="3"/>
        </properties></object>
        <object id="2" name="fly" x="100" y="8"/>
        <object id="3" type="Lizard" x="77" y="8"><properties><property name="mate" type="object" value="1"/></properties></object>
    </objectgroup></map>"#;
    let source = r#"
        class("Lizard", "Sprite").params = { mood = "calm", den = vec2(0, 0), prey = field { type = "entity" }, mate = field { type = "entity" } }
        local Hunter = class("Hunter", "Drone")
        Hunter.params = { speed = 1 }
        function Hunter:on_attach() note(self.owner.mood .. "!", self.owner.den, self.owner.prey.name, self.owner.mate.x, self.owner.mate.mate.name) end
        function Hunter:fixed_update(dt) self.owner.x = self.owner.x + self.speed * dt end
        function Hunter:on_detach() note("ended") end
        function go() scene.spawn_map("a.tmx") end
    "#;
    let mut game = game(&[("a.lua", source), ("a.tmx", map)]);
    assert_eq!(go(&mut game), ["42! vec2(3, 4) fly 77.0 lizard"]);
    game.advance(1.0);
    assert!((position(&game, "lizard").x - 70.0).abs() < 0.6);
    game.with_context(|cx| cx.remove(cx.named("lizard").unwrap()));
    assert_eq!(notes(&mut game), ["ended"]);

    let wrong = assets(&[("a.lua", source), ("a.tmx", &map.replace("mood", "mod"))]);
    let (scripts, map) =
        (load(Factory::new(wrong.clone())), wrong.load::<TiledMap>("a.tmx").unwrap());
    let error = Scene::new()
        .with_context(|cx| cx.spawn_map(map, cx.root(), scripts.factory()))
        .unwrap_err();
    assert!(
        error.to_string().ends_with("`Lizard` has no field `mod`; did you mean `mood`?"),
        "{error}"
    );
}

const CHEST: &str = r#"
    local Chest = class("Chest", "TextSprite")
    Chest.params = {
      text = "[]", z = 4, scale = vec2(2, 2),
      coins = field { default = 5, type = "integer", range = { 1, 99 }, doc = "What it holds." },
      weight = 0.1, loot = { "rope" },
    }
    Chest.state = { is_open = false }
    function Chest:on_attach() note(self.text, self.z, self.scale, self.coins, self.weight, self.loot[1], self.loot[2]) end
"#;

#[test]
fn a_class_is_a_kind_for_prefabs_tools_and_patches() {
    let mut game = game(&[
        ("chest.lua", CHEST),
        ("big.ron", r#"Chest(coins: 50, weight: 0.3, loot: ["map", (1, 2)])"#),
    ]);
    let factory = scripts_of(&mut game).factory().clone();
    let coins =
        factory.kind("Chest").unwrap().fields().find(|field| field.name() == "coins").unwrap();
    assert_eq!(
        (coins.type_name(), coins.doc(), coins.range()),
        ("i64".into(), "What it holds.", Some(1.0..=99.0))
    );

    let chest =
        game.with_context(|cx| cx.spawn(&factory.load("big.ron").unwrap(), cx.root(), Vec2::ZERO));
    assert_eq!(notes(&mut game), ["[] 4 vec2(2, 2) 50 0.3 map vec2(1, 2)"]);

    let patch = Patch::new().set("is_open", true).set("text", "()");
    let undo = game.with_context(|cx| factory.patch(cx, chest, &patch)).unwrap();
    assert!(game.scene()[chest].cast::<Scripted>().unwrap().get::<bool>("is_open").unwrap());
    game.with_context(|cx| factory.patch(cx, chest, &undo)).unwrap();

    let mut described = factory.describe(game.scene(), chest).unwrap();
    described.set_prefab(None);
    let written = factory.write(&described).unwrap();
    assert!(!written.contains("scale") && !written.contains("text"), "{written}");
    assert_eq!(factory.read("again.ron", &written).unwrap().document(), described);

    for (prefab, cause) in [
        ("Chest(coins: 100)", "it must be from 1 to 99, not 100 (in `coins`)"),
        ("Chest(coins: 1.5)", "expected a whole number, not `1.5` (in `coins`)"),
        ("Chest(is_open: true)", "`Chest` has no field `is_open`; only play and patches set that"),
    ] {
        assert_eq!(
            factory.read("a.ron", prefab).unwrap_err().to_string(),
            format!("a.ron:1: {cause}")
        );
    }
}

#[test]
fn objects_share_no_table_of_their_defaults() {
    let go_on = r#"function go() local a = scene.spawn("Chest") a.loot[1] = "axe" scene.spawn("Chest", { z = 1 }) end"#;
    let mut game = game(&[("chest.lua", CHEST), ("go.lua", go_on)]);
    assert_eq!(go(&mut game), ["[] 4 vec2(2, 2) 5 0.1 axe nil", "[] 1 vec2(2, 2) 5 0.1 rope nil"]);
}

#[test]
fn a_class_that_is_not_right_is_refused_by_its_file() {
    for (source, message) in [
        (
            r#"class("A", "ImageSprit")"#,
            "a.lua: there is no class or kind of entity `ImageSprit`; did you mean `ImageSprite`?",
        ),
        (r#"class("A", "Sprite").name = "Goblin""#, "a.lua: `A`: `name` is a field of its objects"),
        (
            r#"class("A", "Drone").on_update = print"#,
            "a.lua: `A`: the hook is called `update`, and not `on_update`",
        ),
        (r#"class("A", "B") class("B", "A")"#, "a.lua: `A` extends itself"),
        (
            r#"class("Health", "Sprite")"#,
            "a.lua: `Health`: the game has a kind of this name already",
        ),
        (r#"class("Main", "Sprite")"#, "a.lua:1: the class `Main` is in 0.lua already"),
        (
            r#"class("a", "Sprite")"#,
            "a.lua:1: `class` takes a name that begins with a capital letter",
        ),
        (
            r#"class("A", "Sprite").state = { x = 1 }"#,
            "a.lua: `A`: the object has something else of this name (in `state.x`)",
        ),
        (
            r#"class("A", "Sprite").state = { remove = 1 }"#,
            "a.lua: `A`: the object has something else of this name",
        ),
        (r#"class("A", "Sprite").state = { alpha = 1 }"#, "a.lua: `A`: its base has this field"),
        (
            r#"class("A", "Sprite").params = { extends = 1 }"#,
            "a.lua: `A`: it declares `extends`, which it has already",
        ),
        (
            r#"class("A", "Sprite").params = { f = print }"#,
            "a.lua: `A`: a function cannot leave Lua (in `params.f`)",
        ),
        (
            r#"class("A", "Sprite").params = { "speed" }"#,
            "a.lua: `A`: each field in `params` needs a name",
        ),
        (
            r#"class("A", "ImageSprite").params = { image = "no.png" }"#,
            "a.lua: `A`: no.png: there is no such asset",
        ),
        (
            r#"class("A", "Sprite").params = { a = field { typ = "vec2" } }"#,
            "a.lua:1: `field`: there is no key `typ`; did you mean `type`?",
        ),
        (
            r#"class("A", "Sprite").params = { components = {} }"#,
            "a.lua: `A`: a class cannot list its parts or children; add them in `on_attach`",
        ),
        ("\nscene.find('a')", "a.lua:2: there is no scene while a file is loaded"),
        ("\n\nif then", "a.lua:3: unexpected symbol near 'then'"),
    ] {
        let error =
            Scripts::load(Factory::new(assets(&[("a.lua", source)]))).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn ten_thousand_sleeping_objects_cost_no_turn() {
    let mut game = game(&[(
        "a.lua",
        r#"
        local Pot = class("Pot", "Sprite")
        function Pot:on_attach() self:attach("Lid") self:start(function() wait(100) end) self:start(function() wait("never") end) end
        function Pot:on_touch() end
        function Pot:on_signal() end
        class("Lid", "Component").on_damage = function() end
        class("Fly", "Sprite").update = function() end
        function go() for _ = 1, 10000 do scene.spawn("Pot") end scene.spawn("Fly") end
        "#,
    )]);
    go(&mut game);
    game.advance(0.1);
    assert_eq!((game.scene().count::<Scripted>(), game.stats().entities_updated), (10_001, 1));
}

#[test]
fn a_default_takes_the_short_forms_that_an_assignment_does() {
    let source = "class('Tag', 'TextSprite').params = { text = 7, scale = 0.5, anchor = 'TopRight', align = 'Left' }
        class('Boat', 'Sprite').params = { anchor = 'iron' }
        function go()
          local function show(anchor) note(('%g %g'):format(anchor.x or anchor[1], anchor.y or anchor[2])) end
          local tag = scene.spawn('Tag')
          note(tag.text, tag.scale, tag.align, scene.spawn('Boat', { anchor = 'Top' }).anchor)
          show(tag.anchor)
          tag.anchor = 'Bottom'
          show(tag.anchor)
          show(scene.spawn('Layout', { align = 'Left' }).align)
          local anchored = tag:attach('Anchored', { anchor = 'Top' })
          show(anchored.anchor)
          anchored.anchor = 'BottomRight'
          show(anchored.anchor)
        end";
    assert_eq!(
        go(&mut game(&[("a.lua", source)])),
        ["7 vec2(0.5, 0.5) Left Top", "1 0", "0.5 1", "0 0.5", "0.5 0", "1 1"]
    );
}
