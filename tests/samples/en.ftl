-game = Sample
found = { -game } has { $count ->
    [0] nothing
    [one] one coin
   *[other] { NUMBER($count, minimumFractionDigits: 2) } coins
}
    .title = { price } { "\u00e9" }
price = { 1.50 } for { $count }
