import { t } from '@lingui/core/macro';
import { useState } from 'preact/hooks';
import { useTitle } from '../../app/router';
import { useKept } from '../../app/visits';
import { type GameInfo, listGames } from '../../games/catalog';
import { formatNumber } from '../../i18n/formats';
import { get } from '../../net/http';
import { member } from '../../net/membership';
import { connection } from '../../net/session';
import { Button, classes, LinkButton } from '../../ui/button';
import { Segmented } from '../../ui/fields';
import { Loading, useLoaded } from '../../ui/lazy';
import { toastError } from '../../ui/notices';
import { Person } from '../../ui/person';
import { leaderboardPath, ratingText } from '../../ui/rating';
import './leaderboard.css';

interface Row {
  rank: number;
  username: string;
  name: string;
  bot_account: boolean;
  rating: number;
  provisional: boolean;
  games: number;
}

/** The answer of GET /api/leaderboards/{game}. */
interface Page {
  rows: Row[];
  next: string | null;
  total: number;
  own: Row | null;
}

function Place({ row, isOwn }: { row: Row; isOwn: boolean }) {
  return (
    <tr class={classes(isOwn && 'mine')}>
      <td>
        <span class="leaderboard-rank" data-rank={row.rank}>
          {formatNumber(row.rank)}
        </span>
      </td>
      <th scope="row">
        <Person name={row.name} member={row.username} bot={row.bot_account} />
      </th>
      <td class="leaderboard-rating">{ratingText(row)}</td>
      <td class="soft">{formatNumber(row.games)}</td>
    </tr>
  );
}

function OwnPlace({ page: { own, total }, game }: { page: Page; game: GameInfo }) {
  const words = own
    ? t`Your rating of ${{ rating: ratingText(own) }} makes you number ${{ rank: formatNumber(own.rank) }} of ${{ total: formatNumber(total) }}.`
    : member.value
      ? t`Play a rated game to get your place here.`
      : t`Members get a place here with their first rated game.`;
  return (
    <div class="leaderboard-own card">
      <p>{words}</p>
      {member.value ? (
        <LinkButton kind="primary" href={`new/${game.id}?rated#friend`}>
          {t`Play a rated game`}
        </LinkButton>
      ) : (
        <LinkButton href="sign-in">{t`Sign in`}</LinkButton>
      )}
    </div>
  );
}

function Places({ game, first }: { game: GameInfo; first: Page }) {
  // Back returns to a longer list as it was left. The first page alone is read afresh.
  const [longer, setLonger] = useKept<Page | null>(`leaderboard of ${game.id}`, null);
  const { rows, next } = longer ?? first;
  async function showMore(): Promise<void> {
    const more = await get<Page>(`api/leaderboards/${game.id}?cursor=${next}`);
    // Someone whose rating has fallen since the last page comes a second time.
    const again = new Set(more.rows.map(({ username }) => username));
    setLonger({ ...more, rows: [...rows.filter((row) => !again.has(row.username)), ...more.rows] });
  }
  if (!rows.length)
    return <p class="leaderboard-empty soft">{t`No rated game has been played here yet.`}</p>;
  return (
    <>
      <div class="leaderboard card">
        <table aria-label={game.name}>
          <thead class="soft small">
            <tr>
              <th scope="col">{t({ message: 'Rank', context: 'leaderboard' })}</th>
              <th scope="col">{t({ message: 'Member', context: 'leaderboard' })}</th>
              <th scope="col">{t`Rating`}</th>
              <th scope="col">{t`Games`}</th>
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <Place key={row.username} row={row} isOwn={row.username === first.own?.username} />
            ))}
          </tbody>
        </table>
      </div>
      {next && <Button onClick={() => showMore().catch(toastError)}>{t`Show more`}</Button>}
      <p class="soft small">{t`A question mark means that a rating is provisional: it rests on few games, or on old ones.`}</p>
    </>
  );
}

function Board({ game }: { game: GameInfo }) {
  const { value: page, error } = useLoaded(() => get<Page>(`api/leaderboards/${game.id}`));
  if (!page) return <Loading error={error} />;
  return (
    <>
      <OwnPlace page={page} game={game} />
      <Places game={game} first={page} />
    </>
  );
}

export default function Leaderboard() {
  useTitle(t`Leaderboard`);
  const { value: all, error } = useLoaded(listGames);
  const [chosen, setChosen] = useState(new URLSearchParams(location.search).get('game'));
  const games = all?.filter(({ seats }) => seats[1] > 1) ?? [];
  const game = games.find(({ id }) => id === chosen) ?? games[0];
  // Until the welcome, the page may not know that it is a member's.
  if (!game || !connection.player.value) return <Loading error={error} />;
  return (
    <div class="page narrow stack">
      <h1>{t`Leaderboard`}</h1>
      <Segmented
        label={t({ message: 'Game', context: 'which one' })}
        value={game.id}
        choices={games.map(({ id, name }) => ({ value: id, label: name }))}
        onChange={(id) => {
          history.replaceState(history.state, '', leaderboardPath(id));
          setChosen(id);
        }}
      />
      <Board key={game.id} game={game} />
    </div>
  );
}
