import { t } from '@lingui/core/macro';
import { useEffect, useState } from 'preact/hooks';
import { inWords, type Phrase } from '../../i18n/phrases';
import { Refused } from '../../net/http';
import { connection } from '../../net/session';
import { explain } from '../../ui/notices';
import type { Judgement } from '../../wire/protocol';
import type { Subject } from './entry';

/** The server's verdicts so far. A new socket asks again, and so does `retry`. */
export function useJudgements(subject: Subject) {
  const [judged, setJudged] = useState<Judgement[]>([]);
  const [problem, setProblem] = useState<Phrase | null>(null);
  const [attempts, setAttempts] = useState(0);

  useEffect(() => {
    const room = typeof subject === 'string' ? subject : null;
    let whole = false;
    const stopListening = connection.listen((message) => {
      if (message.type !== 'review' || message.room !== room) return;
      const { start, moves, total } = message;
      whole = start + moves.length === total;
      setProblem(message.problem ? { message: message.problem, key: message.key } : null);
      setJudged((known) => (start <= known.length ? [...known.slice(0, start), ...moves] : known));
    });
    const stopAsking = connection.onEverySocket(() => {
      if (whole) return;
      connection
        .request(
          typeof subject === 'string'
            ? { type: 'review', room: subject }
            : { type: 'review_record', record: subject },
        )
        .catch((error) => {
          const code = error instanceof Refused && error.code;
          if (code === 'too_large')
            setProblem({
              message: t`This saved game is too large to review: the limit is 64 KiB.`,
            });
          else if (code !== 'disconnected') setProblem({ message: explain(error) });
        });
    });
    return () => {
      stopListening();
      stopAsking();
      // A room's review ends on leaving the room.
      if (!room && !whole)
        connection.request({ type: 'review_record', record: null }).catch(() => {});
    };
  }, [subject, attempts]);

  return { judged, problem: problem && inWords(problem), retry: () => setAttempts(attempts + 1) };
}
