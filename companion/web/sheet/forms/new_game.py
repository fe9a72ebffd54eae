"""The form that starts a game: who plays, in which teams, and by which rules."""

from collections.abc import Mapping, Sequence
from random import SystemRandom

from wtforms import SelectMultipleField, StringField

from companion.rules.problems import Impossible
from companion.web.shared.games.entered import FormProblem, is_whole, whole_number
from companion.web.sheet.forms.base import WholeNumberField
from companion.web.sheet.forms.house import RulesForm

#: What Italian tables write at the top of the sheet, whatever the page's language.
US_AND_THEM = ("Noi", "Loro")


class NewGameForm(RulesForm):
    """The players, the teams and the match, on top of the house rules."""

    #: A name for each seat, in order of play. The rules call this field `sides`.
    sides = SelectMultipleField(name="name", validate_choice=False)
    #: How many teams there are, empty for each alone, or `usual` to go by the number of players.
    teams = StringField()
    #: Set by the script once `teams` is somebody's choice, so that it stops following the number of players.
    picked = StringField()
    team_names = SelectMultipleField(name="team", validate_choice=False)
    best_of = WholeNumberField()
    #: The button that was tapped, if not Start. `unnamed` starts two teams whose players are not named. `draw`,
    #: `partners` and `show` only show the form again: see `rearrange`.
    tapped = StringField()
    #: By number of players: how many teams they usually make.
    usual: Mapping[int, int]

    @property
    def names(self) -> list[str]:
        """The names that were typed, without the blank seats."""
        return [name for name in self.sides.data or () if name.strip()]

    @property
    def team_count(self) -> int:
        """The number of teams, or 0 if everyone plays alone."""
        if self.tapped.data == "unnamed":
            return len(US_AND_THEM)
        if self.teams.data == "usual":
            return self.usual.get(len(self.names), 0)
        return int(self.teams.data) if self.teams.data and is_whole(self.teams.data) else 0

    def rearrange(self) -> bool:
        """Shuffle the seats or change partners, if that was tapped. Return whether to show the form again."""
        names = self.names
        if self.tapped.data == "draw":
            SystemRandom().shuffle(names)
        elif self.tapped.data == "partners":
            # The second player moves to the last seat, which gives the first player another partner.
            names[1:] = names[2:] + names[1:2]
        elif self.tapped.data != "show":
            return False
        self.sides.data = names
        return True

    def table(self) -> list[Sequence[str]]:
        """Return the names in each side. Partners sit apart, so they are every second or third name."""
        names, teams = self.names, self.team_count
        if self.teams.data != "usual":
            # This refuses a number of teams that cannot be read.
            whole_number(self.teams.data, "teams")
        if self.tapped.data == "unnamed" and not names:
            return [["", ""] for _ in US_AND_THEM]
        if not teams or len(names) < 2:
            return [[name] for name in names]
        if len(names) % teams or len(names) <= teams:
            raise Impossible(FormProblem.TEAMS_DO_NOT_FIT, "teams", count=len(names))
        return [names[first::teams] for first in range(teams)]

    def named_teams(self) -> list[str] | None:
        """Return a name, perhaps blank, for each team, or None if everyone plays alone."""
        typed = [*(self.team_names.data or ()), *[""] * self.team_count][: self.team_count]
        if self.tapped.data == "unnamed":
            return [name.strip() or usual for name, usual in zip(typed, US_AND_THEM, strict=True)]
        return typed or None
