package io.dorisgraph.standin;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import io.dorisgraph.standin.sql.Quirk;
import io.dorisgraph.standin.sql.Release;
import java.util.function.Supplier;
import org.opentest4j.TestAbortedException;
import org.testcontainers.DockerClientFactory;

/** The servers that all the tests of one JVM share. Each starts when first asked for. */
final class SharedServers {
  private static final Supplier<DorisServer> STAND_IN =
      Suppliers.memoize(SharedServers::startStandIn);
  private static final Supplier<DorisServer> REAL =
      Suppliers.memoize(SharedServers::startContainer);

  private SharedServers() {}

  static DorisServer standIn() {
    return STAND_IN.get();
  }

  /** Real Doris in Docker. Without Docker the test that asks is reported as skipped. */
  static DorisServer real() {
    if (!DockerClientFactory.instance().isDockerAvailable()) {
      throw new TestAbortedException("Real Doris needs Docker, and there is none here");
    }
    return REAL.get();
  }

  /** It plays the release {@code -Ddoris.line}, with the further quirks {@code -Ddoris.quirks}. */
  private static DorisServer startStandIn() {
    StandIn standIn = new StandIn(1, null);
    standIn.cluster.play(release());
    Splitter.on(',')
        .omitEmptyStrings()
        .splitToStream(System.getProperty("doris.quirks", ""))
        .map(Quirk::valueOf)
        .forEach(standIn.cluster.quirks::add);
    return standIn;
  }

  /** It is the release {@code -Ddoris.line}, unless {@code -Ddoris.image} names another. */
  private static DorisServer startContainer() {
    return DorisContainers.start(
        System.getProperty("doris.image", DorisContainers.imageOf(release())));
  }

  static Release release() {
    return Release.ofLine(System.getProperty("doris.line", "4.1"));
  }
}
