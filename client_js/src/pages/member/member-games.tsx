import { t } from '@lingui/core/macro';
import { useEffect, useRef, useState } from 'preact/hooks';
import { useKept } from '../../app/visits';
import type { GameInfo } from '../../games/catalog';
import { get } from '../../net/http';
import { DownloadButton } from '../../ui/download-button';
import { TextField } from '../../ui/fields';
import { explain } from '../../ui/notices';
import type { Listing } from '../../wire/protocol';
import { Listings, PAGE } from '../lobby/listings';

const TYPING_PAUSE = 300;
/** A page may be empty and still have a next. After so many, it is for the viewer to go on. */
const MAX_EMPTY_PAGES = 5;
const NO_FILTER = { game: '', opponent: '', from: '', to: '' };

type Filter = typeof NO_FILTER;
type Page = { games: Listing[]; next: string | null };

/** The dates are whole days where the viewer is. */
function queryOf({ game, opponent, from, to }: Filter): string {
  const time = (moment: string) => Math.max(0, new Date(moment).getTime() || 0);
  const fields = {
    game,
    opponent: opponent.trim().replace(/^@/, ''),
    since: from && time(`${from}T00:00`),
    until: to && time(`${to}T23:59:59.999`),
  };
  const given = Object.entries(fields).filter(([, value]) => value);
  return String(new URLSearchParams(given.map(([name, value]) => [name, String(value)])));
}

async function pageOf(path: string, cursor: string | null, tries = MAX_EMPTY_PAGES): Promise<Page> {
  const page = await get<Page>(cursor ? `${path}&cursor=${cursor}` : path);
  return page.games.length || !page.next || !tries ? page : pageOf(path, page.next, tries - 1);
}

/** The server tells each game from the member's seat, and "you" must not mean them. */
function fromOutside(listing: Listing): Listing {
  return { ...listing, seat: null, your_turn: false, offer: null, deadline: null };
}

/** The list stays until that of a new `path` has come. */
function useGames(path: string) {
  const [list, setList] = useState<Page & { path: string }>();
  const [problem, setProblem] = useState<unknown>(null);
  const wanted = useRef(path);
  wanted.current = path;
  useEffect(() => {
    const load = () =>
      pageOf(path, null).then(
        (page) => wanted.current === path && setList({ ...page, path }),
        (error) => wanted.current === path && setProblem(error),
      );
    setProblem(null);
    const timer = setTimeout(load, list ? TYPING_PAUSE : 0);
    return () => clearTimeout(timer);
  }, [path]);
  async function loadMore(): Promise<void> {
    if (!list) return;
    const { games, next } = await pageOf(list.path, list.next);
    // A game that has ended since the last page comes a second time.
    const rooms = new Map([...list.games, ...games].map((game) => [game.room, game]));
    setList((now) => (now === list ? { ...list, games: [...rooms.values()], next } : now));
  }
  return { list, problem, loadMore };
}

function DateField(props: { label: string; value: string; onChange(value: string): void }) {
  return (
    <label class="field">
      <span class="field-label">{props.label}</span>
      <input
        class="input"
        type="date"
        max="9999-12-31"
        value={props.value}
        onInput={({ currentTarget }) => props.onChange(currentTarget.value)}
      />
    </label>
  );
}

export function MemberGames(props: { username: string; games: GameInfo[]; isOwn: boolean }) {
  const { username, games, isOwn } = props;
  const [filter, setFilter] = useKept('filter', NO_FILTER);
  const set = (name: keyof Filter) => (value: string) => setFilter({ ...filter, [name]: value });
  const [root, query] = [`api/members/${encodeURIComponent(username)}`, queryOf(filter)];
  const { list, problem, loadMore } = useGames(`${root}/games?limit=${PAGE}&${query}`);
  const listings = list?.games ?? [];
  const none = query ? t`No game matches.` : t`There are no games to show yet.`;
  return (
    <>
      <Listings
        id="games"
        title={t`Games`}
        games={games}
        listings={isOwn ? listings : listings.map(fromOutside)}
        empty={list ? none : t`Loading`}
        loadMore={list?.next ? loadMore : undefined}
      >
        <p class="soft small">
          {isOwn
            ? t`Others see only your games that were listed in the lobby, rated or in a tournament.`
            : t`Private games are not shown.`}
        </p>
        <div class="profile-filters">
          <label class="field">
            <span class="field-label">{t({ message: 'Game', context: 'which one' })}</span>
            <select
              class="input"
              value={filter.game}
              onChange={({ currentTarget }) => set('game')(currentTarget.value)}
            >
              <option value="">{t`All games`}</option>
              {games.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </select>
          </label>
          <TextField
            label={t`Opponent`}
            maxLength={60}
            value={filter.opponent}
            onChange={set('opponent')}
          />
          <DateField
            label={t({ message: 'From', context: 'date' })}
            value={filter.from}
            onChange={set('from')}
          />
          <DateField
            label={t({ message: 'To', context: 'date' })}
            value={filter.to}
            onChange={set('to')}
          />
        </div>
        {!!problem && (
          <p class="problem" role="alert">
            {explain(problem)}
          </p>
        )}
      </Listings>
      {listings.length > 0 && (
        <div class="row">
          <DownloadButton path={`${root}/records?${query}`} file={`${username}-games.json`}>
            {query ? t`Download the matching games` : t`Download all games`}
          </DownloadButton>
        </div>
      )}
    </>
  );
}
