import { t } from '@lingui/core/macro';
import { Button } from '../ui/button';
import { Icon } from '../ui/icon';
import { useInputGuard } from '../ui/input-guard';
import { type Call, dismissCalls } from './calls';
import { Company } from './company';
import { useTimeUntil } from './countdown';
import { useFreshGames } from './my-games';
import './call-banner.css';

/** One line, however many games call. */
export default function CallBanner({ call, more }: { call: Call; more: number }) {
  const { game, gameName, headline } = call;
  useFreshGames();
  const seconds = Math.ceil((useTimeUntil(game.first_move_by) ?? 0) / 1000);
  return (
    <div class="call" {...useInputGuard(game.room)}>
      <a class="call-link" href={`r/${game.room}`}>
        <span class="cut-lines">
          <strong>{headline}</strong>
          {seconds ? (
            <span role="timer" aria-live="off">
              {t`Move within ${seconds} s`} · {gameName}
            </span>
          ) : (
            <span>
              <Company game={game} before={gameName} />
            </span>
          )}
        </span>
        <span class="call-go">
          {t`Open`}
          <Icon name="play" />
        </span>
      </a>
      {more > 0 && (
        <a class="call-more" href="games">
          {t`${more} more`}
        </a>
      )}
      <Button small kind="quiet" icon="close" label={t`Dismiss`} onClick={dismissCalls} />
    </div>
  );
}
