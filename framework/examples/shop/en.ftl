title = The Gem Cutter
purse = <icon=coin> <b>{ NUMBER($gold) }</b>
welcome = Welcome, <b>{ $name }</b>! Pick a stone, or see <link=ledger>what I have sold</link>.
bought = A <wave><color=ffd166>fine choice</color></wave>! Drag it to your ring.
too-dear = <shake>Not for that purse!</shake>
wares = Wares
ledger = Ledger
settings = Settings
gem = Gem { $number }
price = It costs { NUMBER($gold) }.
buy = Buy
ring = Ring
year = Year { $number }
sale = Sale { NUMBER($number) }
name = Your name
guest = stranger
language = Language
gold = Gold
walls = Walls
note = A note for the cutter
