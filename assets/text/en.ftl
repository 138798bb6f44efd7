## Menus

tagline = Gather the embers. Relight the lanterns.
how-to-play = Five lanterns a night, for five nights
play = Play
continue = Continue
start-over = A new game will replace the one that you left.
new-game = New game
keep = Keep it
paused = Paused
resume = Resume
give-up = Give up
settings = Settings
music = Music
sounds = Sounds
done = Done
night = Night { $number } of { $count }
dawn = Dawn comes
harder = Next night the lizards will be bolder
next-night = Next night
victory = The field is alight
defeat = The dark has won
new-best = Your best so far!
best = Best: { $score }
summary = { $score ->
    [one] { $score } point in { $time }
   *[other] { $score } points in { $time }
}
play-again = Play again
title = Title

## Hints

hint-walk = To walk, use the stick or the arrow keys,
    or touch the ground
hint-gather = { $cost ->
    [one] Walk into an ember. A lantern takes one
   *[other] Walk into embers. A lantern takes { $cost }
}
hint-light = Follow the arrow to a dark lantern
hint-shelter = Lizards bite, but they fear a lit lantern
hint-run = To run, hold Shift or the round button

## The villagers of world.ron, each under its name

Ada = Ada
    .says = Supper is at six. Walk with me?
Bram = Bram
    .says = Those lizards have been at my carrots again.
Cora = Cora
    .says = Bring embers to a lantern and it wakes.
Dell = Dell
    .says = One more row, and then a hot meal.
Edwin = Edwin
    .says = I only came to mend the plough.
Fern = Fern
    .says = I saw a star fall into the grass!
Gus = Gus
    .says = That pumpkin is bigger than my dog.
Hazel = Hazel
    .says = Leave the purple toadstools be, dear.
Ivo = Ivo
    .says = Good wheat makes good bread.
June = June
    .says = The field is lovely with the lanterns lit.
Kit = Kit
    .says = I am on crow watch. No crows so far.
Lena = Lena
    .says = Embers drift down here every dusk.
Milo = Milo
    .says = Last loaves of the day, still warm!
Nora = Nora
    .says = Take an apple for the road.
Otto = Otto
    .says = I made every lantern in that field.
Pia = Pia
    .says = Race you to the well!
Quinn = Quinn
    .says = What a fine red hood. Who wove it?
Rosa = Rosa
    .says = The old lizard was old when I was young.
Sam = Sam
    .says = There is a frog in here. I named him Sir.
Tilda = Tilda
    .says = The washing never dries after dusk.
Ulric = Ulric
    .says = Mind the lizards. They nip.
Vera = Vera
    .says = A fallen star makes anyone brave.
Wren = Wren
    .says = Is it six yet? Is it six now?
Yara = Yara
    .says = I dye my wool the colour of embers.
Zeb = Zeb
    .says = The scarecrow and I get along nicely.
Alma = Alma
    .says = These cabbages will be soup by six.
Basil = Basil
    .says = Apple pie tonight, if I pick enough.
Clem = Clem
    .says = New bucket, new rope, same sweet water.
Dora = Dora
    .says = The field is just up the north lane.
Emil = Emil
    .says = A lit lantern is a friend on the way home.
Flora = Flora
    .says = Nobody eats alone in this village.
Greta = Greta
    .says = Come in! There is always room for one more.
Hugo = Hugo
    .says = The stew needs just a pinch more salt.
Iris = Iris
    .says = I lay the tables. The cat helps.

## What any of them may say, as villagers.ink chooses

talk =
    .sit = You came! Sit down, there is plenty.
    .stew = Hugo has outdone himself tonight.
    .late = Eat up. The lanterns will not light themselves.
    .lit = Another lantern! I saw it wake.
    .still = Still here? It is getting dark.
    .hurry = Off you go, before the lizards do.

## Scenery

sign = Signpost
    .village = South to the village. Supper is at six.
cat = The cat
    .says = Prrr.
