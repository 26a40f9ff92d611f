/** A failure of the brokers or of the way to them, in words for the operator. */
export class KafkaError extends Error {
  override readonly name = 'KafkaError';

  constructor(
    /** The protocol's name for the error, such as `UNKNOWN_MEMBER_ID`, or one of `NETWORK`, `ACCESS`, `UNREADABLE`, `CLOSED`. */
    readonly code: string,
    message: string,
    /** Whether the same request may succeed later. */
    readonly isPassing = false,
  ) {
    super(message);
  }
}

interface LibraryError extends Error {
  code?: string;
  errors?: LibraryError[];
  apiId?: string;
  canRetry?: boolean;
  serverErrorMessage?: string | null;
}

function causesOf(error: LibraryError): LibraryError[] {
  const inner = error.errors ?? (error.cause instanceof Error ? [error.cause] : []);
  return [error, ...inner.flatMap(causesOf)];
}

/** The library wraps a cause in several errors that say nothing. */
export function kafkaErrorOf(error: unknown, broker: string): KafkaError {
  if (error instanceof KafkaError) return error;
  const causes = causesOf(error as LibraryError);
  const refusals = causes.filter(({ apiId }) => apiId !== undefined);
  const refusal = refusals.find(({ canRetry }) => !canRetry) ?? refusals[0];
  if (refusal) {
    const words = refusal.serverErrorMessage || refusal.message;
    return new KafkaError(refusal.apiId!, `Kafka at ${broker} refused: ${words} (${refusal.apiId})`, refusal.canRetry);
  }
  const { name, message, code } = causes.at(-1)!;
  // A RuntimeError comes from the library's decoders, which are WebAssembly.
  if (name === 'RuntimeError' || code === 'PLT_KFK_UNSUPPORTED_COMPRESSION' || code?.startsWith('Z_')) {
    const remedy = 'Topics need compression.type=producer before their first record.';
    return new KafkaError(
      'UNREADABLE',
      `Kafka at ${broker} sent records that cannot be unpacked (${message}). ${remedy}`,
    );
  }
  return new KafkaError('NETWORK', `Kafka at ${broker} cannot be reached: ${message.trim() || code}`, true);
}
