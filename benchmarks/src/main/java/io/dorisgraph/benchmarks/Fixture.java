package io.dorisgraph.benchmarks;

import com.google.common.base.Ascii;
import io.dorisgraph.benchmarks.graphs.Dataset;
import io.dorisgraph.benchmarks.graphs.PowerLawGraph;
import io.dorisgraph.benchmarks.graphs.SupplyChain;
import io.dorisgraph.benchmarks.snb.Generator;
import io.dorisgraph.benchmarks.snb.LdbcCypher;
import io.dorisgraph.benchmarks.snb.LdbcFiles;
import io.dorisgraph.benchmarks.snb.SocialNetwork;
import java.nio.file.Path;
import java.util.Optional;

/** The graphs of a run. A quick run has a tenth of each. */
enum Fixture {
  SOCIAL,
  SOCIAL_HUNDREDTH,
  SOCIAL_TENFOLD,
  SUPPLY_CHAIN,
  SNB,
  LSQB,
  SNB_IN_CYPHER,
  LSQB_IN_CYPHER;

  private static final long SEED = 42;

  Dataset dataset(Options options) {
    return dataset(options.quick() ? 10_000 : 100_000, SEED, options.ldbc(), options);
  }

  Dataset otherWorld(Options options) {
    return dataset(
        options.quick() && this != SOCIAL_HUNDREDTH ? 1_000 : 10_000,
        SEED + 1,
        Optional.empty(),
        options);
  }

  /** The name of its folder. Fixtures that differ only in their queries share one. */
  String folder(Options options) {
    String size = options.quick() ? "-quick" : "";
    if (isInCypher()) {
      return SNB.folder(options) + "-cypher";
    } else if (this != SNB && this != LSQB) {
      return Ascii.toLowerCase(name()) + size;
    }
    return options
            .ldbc()
            .map(files -> "ldbc-" + Integer.toHexString(files.hashCode()))
            .orElse("snb")
        + size;
  }

  /** Whether it needs LDBC's own queries. */
  boolean isInCypher() {
    return this == SNB_IN_CYPHER || this == LSQB_IN_CYPHER;
  }

  private Dataset dataset(int size, long seed, Optional<Path> ldbc, Options options) {
    return switch (this) {
      case SOCIAL_HUNDREDTH -> new PowerLawGraph(size / 100, size / 10, seed);
      case SOCIAL -> new PowerLawGraph(size, 10 * size, seed);
      case SOCIAL_TENFOLD -> new PowerLawGraph(10 * size, 100 * size, seed);
      case SUPPLY_CHAIN -> new SupplyChain(size / 10, seed);
      case SNB -> SocialNetwork.interactive(origin(size, seed, ldbc));
      case LSQB -> SocialNetwork.lsqb(origin(size, seed, ldbc));
      case SNB_IN_CYPHER ->
          new LdbcCypher(
              SocialNetwork.interactive(origin(size, seed, ldbc)), options.cypher().orElseThrow());
      case LSQB_IN_CYPHER ->
          new LdbcCypher(
              SocialNetwork.lsqb(origin(size, seed, ldbc)), options.cypher().orElseThrow());
    };
  }

  private static SocialNetwork.Origin origin(int size, long seed, Optional<Path> ldbc) {
    return ldbc.isPresent() ? new LdbcFiles(ldbc.get()) : new Generator(size / 10, seed);
  }
}
