EXTERNAL coins()
EXTERNAL pay(fare)

VAR name = ""
VAR fare = 8

== ferry
<color=ffd166><b>صاحبة القارب:</b></color> مساء الخير يا {name}. النهر <wave>هائج</wave> الليلة، والعبور يكلف {fare} <icon=coin>.
- (offer)
+ {coins() >= fare} [ادفع {fare}]
    ~ pay(fare)
    <color=ffd166><b>صاحبة القارب:</b></color> تمسّك <size=1.4>جيدًا</size> إذن! # cross
    -> END
* [ساوم]
    ~ fare = fare / 2
    <color=ffd166><b>صاحبة القارب:</b></color> <shake>هذه سرقة!</shake> حسنًا، {fare} <icon=coin>.
    -> offer
+ [ابقَ على الضفة]
    تهز كتفيها وتعود إلى غليونها.
    -> END
