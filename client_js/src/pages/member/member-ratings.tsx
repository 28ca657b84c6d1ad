import { plural, t } from '@lingui/core/macro';
import type { GameInfo } from '../../games/catalog';
import { formatNumber } from '../../i18n/formats';
import { get } from '../../net/http';
import { useLoaded } from '../../ui/lazy';
import { leaderboardPath, ratingText } from '../../ui/rating';
import { type GraphPoint, RatingGraph } from './rating-graph';
import './ratings.css';

interface OwnRating {
  rating: number;
  provisional: boolean;
  games: number;
}

export type RatingsByGame = { [game: string]: OwnRating };

/** From GET /api/members/{username}/progress. */
interface Progress {
  game: string;
  rank: number | null;
  best: number;
  graph: GraphPoint[];
}

function RatingCard(props: { game: GameInfo; own: OwnRating; progress?: Progress }) {
  const { game, own, progress } = props;
  const { games } = own;
  return (
    <li class="rating-card card">
      <div class="rating-card-head">
        <h3>{game.name}</h3>
        <strong title={own.provisional ? t`Provisional rating` : t`Rating`}>
          {ratingText(own)}
        </strong>
      </div>
      <p class="profile-facts soft small">
        <span>{plural(games, { one: '# game', other: '# games' })}</span>
        {progress && <span>{t`Best ${{ rating: ratingText({ rating: progress.best }) }}`}</span>}
        {progress?.rank && (
          <a href={leaderboardPath(game.id)}>{t`Rank ${{ rank: formatNumber(progress.rank) }}`}</a>
        )}
      </p>
      {progress && <RatingGraph graph={progress.graph} />}
    </li>
  );
}

interface Props {
  username: string;
  ratings: RatingsByGame;
  games: GameInfo[];
}

export function MemberRatings({ username, ratings, games }: Props) {
  const { value, error } = useLoaded(() =>
    get<{ games: Progress[] }>(`api/members/${encodeURIComponent(username)}/progress`),
  );
  return (
    <section class="member-ratings" aria-labelledby="ratings">
      <h2 id="ratings">{t`Ratings`}</h2>
      <ul>
        {games.map((game) => {
          const own = ratings[game.id];
          const progress = value?.games.find((one) => one.game === game.id);
          return own && <RatingCard key={game.id} {...{ game, own, progress }} />;
        })}
      </ul>
      {error && (
        <p class="problem" role="alert">
          {error}
        </p>
      )}
    </section>
  );
}
