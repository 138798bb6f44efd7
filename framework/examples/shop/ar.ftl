title = صائغ الجواهر
purse = <icon=coin> <b>{ NUMBER($gold) }</b>
welcome = أهلًا يا <b>{ $name }</b>! اختر حجرًا، أو انظر إلى <link=ledger>ما بعته</link>.
bought = <wave><color=ffd166>اختيار موفق</color></wave>! اسحبه إلى خاتمك.
too-dear = <shake>لا يكفي ما معك!</shake>
wares = البضائع
ledger = السجل
settings = الإعدادات
gem = جوهرة { $number }
price = ثمنها { NUMBER($gold) }.
buy = اشترِ
ring = الخاتم
year = السنة { $number }
sale = البيع { NUMBER($number) }
name = اسمك
guest = غريب
language = اللغة
gold = الذهب
walls = الجدران
note = رسالة إلى الصائغ
