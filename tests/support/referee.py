"""Works out a tournament's standings a second way, from nothing but its list of games."""

from statistics import mean

WON = "1+U"


def disagreements(tournament):
    """`tournament` is the answer of `GET /api/tournaments/{id}`, for any game but Reversi."""
    rows = {row["player"]: row for row in tournament["standings"]}
    own = {player: [] for player in rows}
    for game in tournament["games"]:
        for seat, player in enumerate(game["players"]):
            other = game["players"][1 - seat] if len(game["players"]) == 2 else None
            own[player].append((game["round"], other, game.get("results", "??")[seat]))
    system = tournament["system"]
    if system == "knockout":
        scores = {player: (_round_reached(tournament, rows, player, own),) for player in rows}
    else:
        ended = {player: [one[1:] for one in own[player] if one[2] != "?"] for player in rows}
        scores = _arena(rows, ended) if system == "arena" else _by_points(system, ended)
    for player, row in rows.items():
        rank = 1 + sum(other > scores[player] for other in scores.values())
        shown = row["rank"], row["points"], *row["tiebreaks"].values()
        if shown != (rank, *scores[player]):
            yield f"{row['name']} has {shown}, and should have {(rank, *scores[player])}"


def _by_points(system, ended):
    worth = {"1": 1, "+": 1, "=": 0.5, "0": 0, "-": 0, "U": 1 if system == "swiss" else 0}
    points = {player: sum(worth[mark] for _, mark in own) for player, own in ended.items()}
    met = {p: [(other, worth[mark]) for other, mark in own if other] for p, own in ended.items()}
    berger = {p: sum(points[other] * won for other, won in own) for p, own in met.items()}
    if system == "swiss":
        return {p: (points[p], sum(points[other] for other, _ in met[p]), berger[p]) for p in met}
    level = {player: (points[player], berger[player]) for player in met}
    return {p: (*level[p], sum(won for o, won in met[p] if level[o] == level[p])) for p in met}


def _arena(rows, ended):
    scores = {}
    for player, own in ended.items():
        worths = [2 if mark in WON else 1 if mark == "=" else 0 for _, mark in own]
        points = sum(w * (2 if worths[:at][-2:] == [2, 2] else 1) for at, w in enumerate(worths))
        ratings = [rows[other].get("rating", 1500) for other, _ in own]
        shown = [rating + 500 * (worth - 1) for rating, worth in zip(ratings, worths, strict=True)]
        scores[player] = points, round(mean(shown or [0]))
    return scores


def _round_reached(tournament, rows, player, own):
    if not own[player]:
        return 0
    number, other, _ = own[player][-1]
    match = "".join(mark for played, _, mark in own[player] if played == number)
    by_seed = match == "===" and rows[player]["seed"] < rows[other]["seed"]
    return number + (number == tournament["round"] and (by_seed or match[-1] in WON))
