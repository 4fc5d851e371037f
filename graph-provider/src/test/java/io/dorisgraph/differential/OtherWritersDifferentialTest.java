package io.dorisgraph.differential;

import io.dorisgraph.internal.row.Writers;
import io.dorisgraph.standin.DorisServer;

/** The same comparison with the kind of writers that is not the engine's default. */
class OtherWritersDifferentialTest extends DifferentialTest {
  @Override
  protected Writers writers() {
    return DorisServer.chosen().isPresent() ? Writers.EXCLUSIVE : Writers.SHARED;
  }
}
