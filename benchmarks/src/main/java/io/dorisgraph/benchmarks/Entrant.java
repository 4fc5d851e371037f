package io.dorisgraph.benchmarks;

import com.google.common.base.Ascii;
import io.dorisgraph.benchmarks.peers.Peer;
import java.util.OptionalInt;

/**
 * A peer with one of the graphs in it.
 *
 * @param copy the name of a copy of the store that lasts for one run, or empty for the store as it
 *     was loaded. Work that writes needs a copy, and so does the second entrant of a JVM
 */
record Entrant(Peer peer, Fixture fixture, String copy, OptionalInt cacheMegabytes) {
  Entrant(Peer peer, Fixture fixture) {
    this(peer, fixture, "", OptionalInt.empty());
  }

  Entrant on(String name) {
    return new Entrant(peer, fixture, name, cacheMegabytes);
  }

  @Override
  public String toString() {
    return peer.title() + " on " + Ascii.toLowerCase(fixture.name());
  }
}
