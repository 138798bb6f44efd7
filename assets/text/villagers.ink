// What a villager says to a hero who stops beside them. The words themselves are in the .ftl files.

EXTERNAL tr(id)
EXTERNAL is_at_supper()
EXTERNAL lanterns_lit()

VAR speaker = ""
VAR last_speaker = ""
VAR lanterns_praised = 0

== greeting
{
- is_at_supper(): -> supper
- lanterns_lit() > lanterns_praised: -> praise
- speaker == last_speaker: -> again
}
{tr(speaker + ".says")}
-> done

= supper
{&{tr("talk.sit")}|{tr("talk.stew")}|{tr("talk.late")}}
-> done

= praise
~ lanterns_praised = lanterns_lit()
{tr("talk.lit")}
-> done

= again
{&{tr("talk.still")}|{tr("talk.hurry")}}
-> done

= done
~ last_speaker = speaker
-> END
