"""The daily deal's hand, boards, announcements and setup, and its cards once the day is over."""

from collections.abc import Sequence
from decimal import Decimal

from babel.numbers import format_decimal, format_percent

from bot.features.daily.values import (
    DailySetup,
    Day,
    DayBoard,
    DayLine,
    RevealedDeal,
    SeasonLine,
    SeasonTable,
)
from bot.features.duplicate.messages import Setting, deal_heading, hand_post, line_pages
from bot.features.duplicate.values import DEALS, EXPERT, SEAT, Asked, Hand
from bot.features.standings.messages.seasons import season_line
from bot.present.names import member_name, safe, solitary_names
from bot.present.pages import page_of
from bot.present.post import (
    Button,
    Post,
    Style,
    action,
    lines,
    paragraphs,
    rows_of,
)
from bot.present.reader import _, ngettext, reader
from bot.present.refusals import permission_names
from bot.present.times import moment, relative, time_of_day
from bot.present.words import Names, listed, margin_text, small
from engine.games import GAMES

_LINES_A_PAGE = 10


def day_title(day: Day) -> str:
    return _("Daily deal {number} · {game}", number=day.number, game=day.game.title)


def seat_names(name: str, seats: int) -> Names:
    """Name the seats of an attempt. An empty name stands for the expert."""
    return solitary_names(name or _("🤖Expert"), seats)


def daily_hand_post(day: Day, hand: Hand, asked: Asked) -> Post:
    terms = _(
        "Everybody gets these cards, and one attempt. The day closes {when}.",
        when=relative(day.closes_at),
    )
    board = Button(_("How did I do?"), action("daily-board", day.id), Style.GOOD)
    return hand_post(hand, Setting("daily", day.id, day_title(day), terms, board), asked)


def opening_post(day: Day) -> Post:
    text = lines(f"### {day_title(day)}", _invitation(day))
    return Post(text, ((_play_button(), _board_button(day, _("Board"))),))


def results_post(board: DayBoard, today: Day | None) -> Post:
    day = board.day
    text = paragraphs(
        lines(
            _("### Results: {day}", day=day_title(day)),
            [_day_line(line, board.lines) for line in board.lines[:_LINES_A_PAGE]],
        ),
        lines(f"**{day_title(today)}**", _invitation(today)) if today else None,
    )
    buttons = (_board_button(day, _("All results")), *_scored_day_buttons(day))
    return Post(text, (*([(_play_button(),)] if today else []), buttons))


def board_post(board: DayBoard, page: int, *, can_share: bool) -> Post:
    day, own = board.day, board.own
    shown, page_buttons = page_of(board.lines, _LINES_A_PAGE, page, "daily-board", day.id)
    if day.is_scored:
        state = _("Closed {when}.", when=moment(day.closes_at))
    else:
        state = _("Provisional until the day closes {when}.", when=relative(day.closes_at))
    text = paragraphs(
        lines(f"### {day_title(day)}", small(state)),
        _own_lines(own, board.expert) if own else None,
        lines(
            [_day_line(line, board.lines) for line in shown]
            or _("Nobody has finished these deals."),
            small(_("Each deal is compared with everybody else's: 100% beats them all.")),
        ),
    )
    buttons = list(_scored_day_buttons(day)) if day.is_scored else []
    has_finished = own and own.streak
    if has_finished and can_share:
        buttons.append(Button(_("Share"), action("daily-share", day.id), Style.GOOD))
    elif not has_finished and not day.is_scored:
        buttons.append(_play_button())
    buttons.append(Button(_("Season"), action("daily-season", day.id)))
    if board.previous:
        label = _("Day before") if board.previous.number == day.number - 1 else _("Earlier day")
        buttons.append(_board_button(board.previous, label))
    return Post(text, (*page_buttons, *rows_of(buttons, 3)))


def share_post(board: DayBoard, today: Day | None) -> Post:
    """The squares are sorted, so they do not tell on which deal the expert can be beaten."""
    own, expert = board.own, board.expert
    assert own is not None
    comparison = []
    if expert:
        signs = sorted((_sign(own, expert, n) for n in range(1, DEALS + 1)), reverse=True)
        tally = _(
            "Against the expert: {won} won, {level} level, {lost} lost",
            won=signs.count(1),
            level=signs.count(0),
            lost=signs.count(-1),
        )
        comparison = ["".join(map(_square, signs)), small(tally)]
    played = _("**{name}** played {day}", name=safe(own.name), day=day_title(board.day))
    rows = ((_play_button(),),) if today else ()
    return Post(lines(played, comparison, _streak_line(own)), rows)


def season_post(table: SeasonTable, page: int, asker: int) -> Post:
    shown, page_buttons = page_of(table.lines, _LINES_A_PAGE, page, "daily-season", table.day.id)
    shown += [line for line in table.lines if line.user_id == asker and line not in shown]
    text = lines(
        _("### The daily deal's season"),
        small(season_line(table.season)),
        [_season_line(line, table.lines) for line in shown]
        or _("No day of this season has been scored yet."),
        small(_("A day's percentage counts as that many points.")),
    )
    buttons = [_board_button(table.day, _("The day's board"))]
    if table.previous:
        buttons.append(Button(_("Season before"), action("daily-season", table.previous.id)))
    return Post(text, (*page_buttons, tuple(buttons)))


def cards_post(shown: RevealedDeal, page: int) -> Post:
    day, number = shown.day, shown.line.ending.place.number
    names = seat_names(shown.best.name, day.seats)
    best = _(
        "**The best line: {name}, {margin}**", name=names[SEAT], margin=margin_text(shown.margin)
    )
    pages = line_pages(shown.line, names, best)
    shown_page, page_buttons = page_of(pages, 1, page, "daily-cards", day.id, number)
    deals = tuple(
        Button(
            _("Deal {number}", number=n), action("daily-cards", day.id, n), is_enabled=n != number
        )
        for n in range(1, DEALS + 1)
    )
    text = lines(f"### {deal_heading(number)}", small(day_title(day)), shown_page)
    return Post(text, (*page_buttons, deals, (_board_button(day, _("Board")),)))


def setup_post(setup: DailySetup, zone: str, today: Day | None, missing: list[str] | None) -> Post:
    """`missing` names the bot's missing permissions, or is `None` if it cannot see the channel."""
    if not setup.is_on and not setup.is_on_request:
        running = (
            _("Today's deals can be finished until {when}.", when=moment(today.closes_at))
            if today
            else None
        )
        said = _("**The daily deal is off**: no more days are dealt, and nothing is posted.")
        return Post(lines(said, running, small(_("`/daily-setup on:True` turns it on."))))
    return Post(
        lines(
            _("**The daily deal is on.** Members play it with `/daily`.")
            if setup.is_on
            else _("**Members can play the daily deal** with `/daily`, but nothing is posted."),
            _("Games, a day each: {games}", games=listed(GAMES[key].title for key in setup.games)),
            _posts_line(setup),
            _(
                "⚠️ They wait until I have {permissions} there.",
                permissions=permission_names(missing),
            )
            if missing
            else None,
            _(
                "⚠️ They wait, because it is gone or closed to me. To let me into a private "
                "thread, mention me there."
            )
            if missing is None
            else None,
            _(
                "A new day begins at {time}, {zone}.",
                time=time_of_day(setup.turns_at),
                zone=safe(zone, 40),
            ),
            small(_("Today keeps its deals, and closes {when}.", when=moment(today.closes_at)))
            if today
            else None,
        )
    )


def _posts_line(setup: DailySetup) -> str:
    channel = f"<#{setup.channel_id}>" if setup.channel_id else _("this channel")
    if setup.is_on:
        return _("Posts go to {channel}.", channel=channel)
    return _(
        "`/daily-setup on:True` posts each day's results in {channel}, and `on:False` stops the "
        "daily deal altogether.",
        channel=channel,
    )


def _invitation(day: Day) -> str:
    return _(
        "Three deals, the same for everybody, in private. Can you beat the expert? The day closes "
        "{when}.",
        when=relative(day.closes_at),
    )


def _own_lines(own: DayLine, expert: DayLine | None) -> str:
    def deal(number: int, margin: float) -> str:
        if expert is None:
            return _("Deal {number}: **{own}**", number=number, own=margin_text(margin))
        said = _(
            "Deal {number}: **{own}** · the expert {expert}",
            number=number,
            own=margin_text(margin),
            expert=margin_text(expert.margins[number]),
        )
        return f"{_square(_sign(own, expert, number))} {said}"

    percent = _percent(own.percent)
    if own.place:
        result = _("**You are number {place}, with {percent}.**", place=own.place, percent=percent)
    else:
        result = _("**You have {percent}**, and are hidden from the board.", percent=percent)
    thinking = None if expert else small(_("The expert is still playing."))
    return lines(result, (deal(*each) for each in own.margins.items()), thinking, _streak_line(own))


def _streak_line(line: DayLine) -> str | None:
    return (
        ngettext("🔥 {n} day in a row", "🔥 {n} days in a row", line.streak)
        if line.streak > 1
        else None
    )


def _day_line(line: DayLine, board: Sequence[DayLine]) -> str:
    name = _name("") if line.user_id == EXPERT else _name_among(line, board)
    numbers = range(1, DEALS + 1) if line.margins else ()
    results = " ".join(margin_text(line.margins[n]) if n in line.margins else "–" for n in numbers)
    streak = f"🔥{line.streak}" if line.streak > 1 and line.user_id != EXPERT else None
    figures = " · ".join(filter(None, (_percent(line.percent), results, streak)))
    return f"{line.place}\\. **{name}** {figures}"


def _season_line(line: SeasonLine, board: Sequence[SeasonLine]) -> str:
    points = format_decimal(line.points, "0.#", locale=reader().language)
    total = ngettext("{points} in {n} day", "{points} in {n} days", line.days, points=points)
    return f"{line.place}\\. **{_name_among(line, board)}** {total}"


def _name_among(line: DayLine | SeasonLine, board: Sequence[DayLine | SeasonLine]) -> str:
    return member_name(line.user_id, {each.user_id: each.name for each in board})


def _name(name: str) -> str:
    return safe(name) if name else _("🤖Expert")


def _percent(percent: float) -> str:
    tenths = Decimal(f"{percent:.1f}")
    return format_percent(tenths / 100, locale=reader().language, decimal_quantization=False)


def _sign(own: DayLine, expert: DayLine, number: int) -> int:
    mine, theirs = own.margins[number], expert.margins[number]
    return (mine > theirs) - (mine < theirs)


def _square(sign: int) -> str:
    return {1: "🟩", 0: "🟨", -1: "🟥"}[sign]


def _play_button() -> Button:
    return Button(_("Play today's deals"), action("daily"), Style.MAIN)


def _board_button(day: Day, label: str) -> Button:
    return Button(label, action("daily-board", day.id))


def _scored_day_buttons(day: Day) -> tuple[Button, ...]:
    return (
        Button(_("The cards"), action("daily-cards", day.id, 1)),
        Button(_("Review my play"), action("daily-review", day.id)),
    )
