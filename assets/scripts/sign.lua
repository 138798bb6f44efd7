---@class Sign
local Sign = class("Sign", "Scenery")

Sign.params = {
  image = "maps/props/signpost.png",
  says = field { type = "string", doc = "The id of its words in text/en.ftl." },
}

function Sign:greet()
  game.say(self, tr("sign"), tr(self.says))
end
