import { Connection } from '@platformatic/kafka';

/**
 * The library renews a login among the requests that are under way, which a broker refuses. This connection only tells
 * that its login is about to expire, so that a new one can take its place.
 */
export class ExpiringConnection extends Connection {
  onExpiry = (): void => {};

  override reauthenticate(): void {
    this.onExpiry();
  }
}
