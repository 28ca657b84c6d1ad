import { t } from '@lingui/core/macro';
import { route } from '../../app/router';
import { isolated } from '../../ui/names';
import { toast } from '../../ui/notices';
import type { TournamentNews } from '../../wire/protocol';

export function tellNews(news: TournamentNews): void {
  const [page, id] = route.peek().parts;
  // Its own page says so.
  if (page === 't' && id === news.tournament) return;
  const name = isolated(news.name);
  const words = {
    bye: t`You have a bye in this round of “${name}”.`,
    over: t`“${name}” is over.`,
    cancelled: t`“${name}” has been cancelled.`,
  };
  toast(words[news.event], news.tournament);
}
