EXTERNAL coins()
EXTERNAL pay(fare)

VAR name = ""
VAR fare = 8

== ferry
<color=ffd166><b>Ferrywoman:</b></color> Evening, {name}. The river is <wave>restless</wave> tonight, and the far bank costs {fare} <icon=coin>.
- (offer)
+ {coins() >= fare} [Pay {fare} coins]
    ~ pay(fare)
    <color=ffd166><b>Ferrywoman:</b></color> Hold on <size=1.4>tight</size>, then! # cross
    -> END
* [Haggle]
    ~ fare = fare / 2
    <color=ffd166><b>Ferrywoman:</b></color> <shake>Robbery!</shake> Very well, {fare} <icon=coin>.
    -> offer
+ [Stay ashore]
    She shrugs, and goes back to her pipe.
    -> END
