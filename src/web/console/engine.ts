import { useEffect, useState } from 'preact/hooks';

export const jobPath = (name: string): string => `/engine/job/${encodeURIComponent(name)}`;

export const withQuery = (path: string, query: Record<string, string>): string =>
  `${path}?${new URLSearchParams(Object.entries(query).filter(([, value]) => value !== ''))}`;

/** Throws the engine's reason for a refusal. */
export async function send(path: string, init?: RequestInit): Promise<Response> {
  // An address with a login in it cannot be the base of a request.
  const response = await fetch(location.origin + path, init).catch(() =>
    Promise.reject(new Error('The engine does not answer.')),
  );
  if (response.ok) return response;
  const { error } = (await response.json().catch(() => ({}))) as { error?: string };
  throw new Error(error ?? `The engine answered ${response.status}.`);
}

/** A GET, or with a body a POST. */
export async function ask<T>(path: string, body?: object): Promise<T> {
  const isForm = body instanceof URLSearchParams;
  const headers = { Accept: 'application/json', ...(body && !isForm && { 'Content-Type': 'application/json' }) };
  const response = await send(path, {
    headers,
    method: body ? 'POST' : 'GET',
    body: isForm ? body : body && JSON.stringify(body),
  });
  return (await response.json()) as T;
}

export interface Polled<T> {
  data?: T;
  error?: string;
  refresh(): void;
}

/** Asks again after each answer, while the tab is in view. */
export function usePolled<T>(path: string, everyMs: number): Polled<T> {
  const [state, setState] = useState<{ data?: T; error?: string }>({});
  const [round, setRound] = useState(0);
  useEffect(() => {
    let isCurrent = true;
    const poll = async (isFirst = false): Promise<void> => {
      if (isCurrent && (isFirst || !document.hidden)) {
        const next = await ask<T>(path).then(
          (data) => ({ data, error: undefined }),
          ({ message }: Error) => ({ error: message }),
        );
        if (isCurrent) setState((old) => ({ ...old, ...next }));
      }
      if (isCurrent && everyMs < Infinity) setTimeout(() => void poll(), everyMs);
    };
    void poll(true);
    return () => void (isCurrent = false);
  }, [path, round]);
  return { ...state, refresh: () => setRound((old) => old + 1) };
}
