"""A challenge until it is decided: its invitation, its hand, its notices, and lists of them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.features.challenges.result_messages import outcome, result_post, side_names, title
from bot.features.challenges.values import TIME_TO_PLAY, Progress, Shown, Side, Status
from bot.features.duplicate.messages import Setting, hand_post
from bot.features.duplicate.values import Asked, Hand
from bot.present.names import labels, mention, named
from bot.present.post import (
    MOST_IN_A_MENU,
    Button,
    Item,
    Menu,
    Post,
    Row,
    Style,
    action,
    lines,
    rows_of,
)
from bot.present.reader import _, ngettext
from bot.present.times import duration, relative
from bot.present.words import listed, small
from engine.games import GAMES

_MOST_LISTED = 5


def invitation_post(shown: Shown) -> Post:
    challenge, id = shown.challenge, shown.challenge.id
    if challenge.status is Status.ACCEPTED:
        play = Button(_("My deals"), action("challenge-accept", id), Style.MAIN)
        name, other = side_names(shown)
        said = _("{name} against {other}. The result comes here.", name=name, other=other)
        return Post(lines(f"**{title(shown)}**", said), ((play,),))
    if challenge.status is not Status.OFFERED:
        return Post(lines(f"**{title(shown)}**", small(_ending(shown))))
    name, buttons = side_names(shown)[0], [_accept_button(id)]
    if guest := challenge.guest:
        other = named(guest, shown.names.get(guest))
        said = _("**{name}** challenges {other}.", name=name, other=other)
        buttons.append(Button(_("Decline"), action("challenge-decline", id)))
    else:
        said = _("**{name}** challenges anybody.", name=name)
    terms = _(
        "Rated. Accept {when} at the latest, and finish within {time} or lose.",
        when=relative(challenge.lapses_at),
        time=duration(TIME_TO_PLAY),
    )
    return Post(
        lines(f"### {title(shown)}", said, _how_it_works(), small(terms)), (tuple(buttons),)
    )


def like_challenge_post(shown: Shown) -> Post:
    """Offer a challenge that waits already, instead of a second one."""
    post, own = invitation_post(shown), action("challenge-own", shown.challenge.game)
    return replace(
        post, rows=((_accept_button(shown.challenge.id), Button(_("Open my own"), own)),)
    )


def challenge_hand_post(
    shown: Shown, side: Side, hand: Hand, may_withdraw: bool, asked: Asked
) -> Post:
    id = shown.challenge.id
    if side.deadline:
        terms = _("One attempt. Finish {when} at the latest.", when=relative(side.deadline))
    else:
        terms = _("Play now or later. Your opponent gets these same cards.")
    last = Button(_("How did I do?"), action("challenge-state", id), Style.GOOD)
    leave = Button(_("Withdraw") if may_withdraw else _("Give up"), action("challenge-quit", id, 0))
    return hand_post(hand, Setting("challenge", id, title(shown), terms, last, (leave,)), asked)


def give_up_post(shown: Shown) -> Post:
    id = shown.challenge.id
    if shown.challenge.accepted_at:
        said = _("**Give up?** It counts as a loss.")
    else:
        said = _("**Give up?** The challenge stays on offer. If it is accepted, you lose.")
    buttons = (
        Button(_("Back"), action("challenge-deal", id, 1)),
        Button(_("Give up"), action("challenge-quit", id, 1), Style.DANGER),
    )
    return Post(lines(small(title(shown)), said), (buttons,))


def state_post(shown: Shown, user_id: int) -> Post:
    """Tell a member where a challenge stands, which gives nothing of the other's play away."""
    challenge = shown.challenge
    if challenge.status is Status.DECIDED:
        return result_post(shown)
    side, head = challenge.player(user_id), f"**{title(shown)}**"
    if not challenge.is_open:
        again = Button(_("New challenge"), action("challenge-anew", challenge.id), Style.GOOD)
        review = Button(_("Review my play"), action("challenge-review", challenge.id))
        has_played = side and side.progress is Progress.FINISHED
        return Post(lines(head, _ending(shown)), ((again, review) if has_played else (again,),))
    if side is None:
        return invitation_post(shown)
    if side.progress is Progress.PLAYING:
        play = Button(_("My deals"), action("challenge-accept", challenge.id), Style.MAIN)
        return Post(lines(head, _state(shown, user_id)), ((play,),))
    own = {
        Progress.FINISHED: _("You have played your deals."),
        Progress.GAVE_UP: _("You gave up."),
        Progress.OUT_OF_TIME: _("Your time has run out."),
    }
    told = small(_("I will tell you how it ends."))
    return Post(lines(head, own[side.progress], _state(shown, user_id), told))


def notice_post(shown: Shown, user_id: int) -> Post:
    return replace(state_post(shown, user_id), is_loud=True)


def mention_post(shown: Shown, user_id: int) -> Post:
    """Stand in for a notice that could not go by DM, with nothing in it that is private."""
    said = _state(shown, user_id) if shown.challenge.is_open else _ending(shown)
    button = Button(_("Show me"), action("challenge-state", shown.challenge.id), Style.MAIN)
    text = lines(f"{mention(user_id)} **{title(shown)}**", said)
    return Post(text, ((button,),), mentions=(user_id,), is_loud=True)


def start_post(offered: Sequence[Shown], *, after: int | None = None) -> Post:
    """`after` is a challenge in whose channel the new one is to be posted."""
    making = partial(action, "challenge-anew", after) if after else partial(action, "challenge")
    games = [Button(game.title, making(key), Style.MAIN) for key, game in GAMES.items()]
    text = lines(
        _("### Challenge anybody"),
        _how_it_works(),
        small(_("You can play at once. `/challenge` can also name a member.")),
    )
    return Post(text, (*rows_of(games, 2), *_offers_menu(offered)))


def list_post(user_id: int, own: Sequence[Shown], offered: Sequence[Shown]) -> Post:
    """List a member's challenges, and those that they can accept."""
    entries = [
        *(f"- {title(each)}: {_state(each, user_id)}" for each in own),
        *(f"- {title(each)}: {_offer(each)}" for each in offered),
    ]
    more = len(entries) - _MOST_LISTED
    text = lines(
        _("### Challenges"),
        entries[:_MOST_LISTED],
        small(ngettext("and {n} more in the menu", "and {n} more in the menu", more))
        if more > 0
        else None,
    )
    menu = _menu(_("Open one of your challenges"), "challenge-open", own)
    return Post(text, (*menu, *_offers_menu(offered)))


def _how_it_works() -> str:
    return _(
        "You both play the same three deals with computers, each in your own time. "
        "The better total wins."
    )


def _accept_button(id: int) -> Button:
    return Button(_("Accept"), action("challenge-accept", id), Style.GOOD)


def _state(shown: Shown, user_id: int) -> str:
    """Say whom an open challenge waits for, as one of its players may know it."""
    challenge, side = shown.challenge, shown.challenge.player(user_id)
    assert side is not None
    if side.progress is Progress.PLAYING and side.deadline:
        return _("**Your deals** wait. Time runs out {when}.", when=relative(side.deadline))
    if side.progress is Progress.PLAYING:
        return _("**Your deals** wait.")
    if challenge.status is Status.OFFERED:
        return _("Not accepted yet. It lapses {when}.", when=relative(challenge.lapses_at))
    other = side_names(shown)[1 - challenge.sides.index(side)]
    return _("{name} has yet to finish.", name=other)


def _offer(shown: Shown) -> str:
    name = side_names(shown)[0]
    if shown.challenge.guest:
        return _("{name} challenges you.", name=name)
    return _("{name} waits for an opponent.", name=name)


def _ending(shown: Shown) -> str:
    match shown.challenge.status:
        case Status.DECIDED:
            return outcome(shown)
        case Status.DECLINED:
            return _("{name} declined. It counts for nobody.", name=side_names(shown)[1])
        case Status.LAPSED:
            return _("It was not accepted in time, and counts for nobody.")
    return _("It was called off, and counts for nobody.")


def _offers_menu(offered: Sequence[Shown]) -> tuple[Row, ...]:
    return _menu(_("Challenges that you can accept"), "challenge-offer", offered)


def _menu(placeholder: str, verb: str, challenges: Sequence[Shown]) -> tuple[Row, ...]:
    items = tuple(
        Item(title(each), str(each.challenge.id), listed(labels(each.names).values()))
        for each in challenges[:MOST_IN_A_MENU]
    )
    return (Menu(placeholder, action(verb), items),) if items else ()
