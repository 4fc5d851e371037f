package io.dorisgraph.benchmarks;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import io.dorisgraph.benchmarks.peers.Peer;
import io.dorisgraph.benchmarks.peers.Site;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** What a trial's JVM is told about one entrant. */
record Assignment(Peer peer, Fixture fixture, Site site, Figures figures) {
  static final int ARGUMENTS = 7;

  static Assignment parse(List<String> arguments) {
    return new Assignment(
        Peer.valueOf(arguments.get(0)),
        Fixture.valueOf(arguments.get(1)),
        new Site(
            Path.of(arguments.get(2)),
            Path.of(arguments.get(3)),
            Optional.of(arguments.get(4)).filter(url -> !url.isEmpty()),
            Splitter.on(',').omitEmptyStrings().withKeyValueSeparator('=').split(arguments.get(5))),
        new Figures(Path.of(arguments.get(6))));
  }

  List<String> arguments() {
    return List.of(
        peer.name(),
        fixture.name(),
        site.data().toString(),
        site.stores().toString(),
        site.server().orElse(""),
        Joiner.on(',').withKeyValueSeparator('=').join(site.settings()),
        figures.file().toString());
  }
}
