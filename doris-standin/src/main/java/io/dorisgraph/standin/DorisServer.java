package io.dorisgraph.standin;

import io.dorisgraph.standin.sql.Release;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;

/** Something that tests can take for Doris: the stand-in, or a real one. */
public interface DorisServer {
  /** The system property that picks the engine suite's engine: duckdb, standin or doris. */
  String ENGINE = "dorisgraph.test.engine";

  /** Each front end's host and query port. */
  List<String> addresses();

  /** The URL parameter that says where Stream Load goes. */
  String loadParameter();

  /** The server that the engine suite is to run on, or none for embedded DuckDB. */
  static Optional<DorisServer> chosen() {
    return switch (System.getProperty(ENGINE, "duckdb")) {
      case "duckdb" -> Optional.empty();
      case "standin" -> Optional.of(SharedServers.standIn());
      case "doris" -> Optional.of(SharedServers.real());
      default -> throw new IllegalArgumentException(ENGINE + " must be duckdb, standin or doris");
    };
  }

  /**
   * Whether the chosen server is older than 4.0: it stores another program's true as 1, and leaves
   * the ranking of texts to DorisGraph.
   */
  static boolean isDoris3() {
    return chosen().isPresent() && SharedServers.release().compareTo(Release.V4_0) < 0;
  }

  /** Makes an empty database. */
  default TestDatabase newDatabase() {
    TestDatabase database =
        new TestDatabase(this, "test_" + UUID.randomUUID().toString().replace("-", ""));
    new TestDatabase(this, "").execute("CREATE DATABASE " + database.name());
    return database;
  }

  /**
   * Makes a database and sets it up. The stand-in does that once for each key, and then hands out
   * copies.
   */
  default TestDatabase newDatabase(Object key, Consumer<TestDatabase> setUp) {
    TestDatabase database = newDatabase();
    setUp.accept(database);
    return database;
  }
}
