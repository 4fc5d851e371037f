package io.dorisgraph.server;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;

@Tag("server")
class StandInConcurrencyTest extends ConcurrentWrites {
  @BeforeEach
  void start() {
    serve(databases.open(Databases.Engine.STAND_IN, folder));
    planFaults();
  }
}
