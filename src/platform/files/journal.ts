import { AsyncLocalStorage } from "node:async_hooks";
import { createHash } from "node:crypto";

/** A question that was put to the disk about a path, and the answer in brief. */
export type Observation = readonly [question: string, path: string, answer: string];

/** All that one piece of work has learnt from the disk, in order. While it all holds, so does the work's result. */
export interface Journal {
  readonly observations: Map<string, Observation>;
  /** False if a file changed under the work, or chance had a part in it. */
  isRepeatable: boolean;
}

/** The journals of the work in hand and of the work that it is part of. Work that runs beside it has its own. */
const inHand = new AsyncLocalStorage<readonly Journal[]>();
let openJournals = 0;

const questions = new Map<string, (path: string) => unknown>();

function inBrief(answer: unknown): string {
  if (answer instanceof Error) return `failed: ${(answer as NodeJS.ErrnoException).code ?? answer.message}`;
  return answer instanceof Uint8Array ? createHash("sha256").update(answer).digest("hex") : JSON.stringify([answer]);
}

function note(question: string, path: string, answer: unknown): void {
  const journals = inHand.getStore() ?? [];
  if (journals.length === 0) return;
  const brief = inBrief(answer);
  const key = `${question} ${path}`;
  for (const journal of journals) {
    const earlier = journal.observations.get(key);
    if (!earlier) journal.observations.set(key, [question, path, brief]);
    else if (earlier[2] !== brief) {
      journal.isRepeatable = false;
      // With both answers in it, the journal never holds, even if the file is changed back.
      journal.observations.set(`again ${key}`, [question, path, brief]);
    }
  }
}

/** Runs work whose reading has no part in the result of the work in hand. */
export function unobserved<T>(work: () => T): T {
  return inHand.getStore()?.length ? inHand.run([], work) : work();
}

/**
 * Makes `ask` a question that journals note and can put again. It gives bytes or what JSON can hold, or throws. Only
 * its answer is noted, not what it looked at, so a change that leaves the answer alone is no change.
 */
export function observed<T>(question: string, ask: (path: string) => T): (path: string) => T {
  const noting = (path: string): T => {
    try {
      const answer = unobserved(() => ask(path));
      note(question, path, answer);
      return answer;
    } catch (error) {
      note(question, path, error);
      throw error;
    }
  };
  questions.set(question, noting);
  return noting;
}

/** Says that the work in hand would not give the same result again. */
export function markUnrepeatable(): void {
  for (const journal of inHand.getStore() ?? []) journal.isRepeatable = false;
}

/** Runs `work`, noting what it observes. `close` is called once the work, and any promise that it gave, has ended. */
export function openJournal(): { journal: Journal; run<T>(work: () => T): T; close(): void } {
  const journal: Journal = { observations: new Map(), isRepeatable: true };
  openJournals++;
  return {
    journal,
    run: (work) => inHand.run([...(inHand.getStore() ?? []), journal], work),
    close(): void {
      // Following the work across promises slows every promise in the process.
      if (--openJournals === 0) inHand.disable();
    },
  };
}

/**
 * Whether the disk still gives every answer. It stops at the first that differs, so it opens no file that the work
 * itself would now refuse to open, such as a pipe or a link out of the folder.
 */
export function stillHolds(observations: readonly Observation[]): boolean {
  return observations.every(([question, path, answer]) => {
    const ask = questions.get(question);
    try {
      return ask !== undefined && inBrief(ask(path)) === answer;
    } catch (error) {
      return inBrief(error) === answer;
    }
  });
}
