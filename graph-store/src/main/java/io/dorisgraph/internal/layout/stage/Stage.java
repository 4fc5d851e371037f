package io.dorisgraph.internal.layout.stage;

import io.dorisgraph.internal.layout.StagedRow;
import io.dorisgraph.internal.layout.Tables;
import java.lang.ref.Cleaner;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A name under which rows wait in the staged tables. They are deleted when it is closed or
 * garbage-collected.
 */
public final class Stage implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Stage.class);
  private static final Cleaner CLEANER = Cleaner.create();

  private final String name;
  private final Cleaner.Cleanable closer;

  public Stage(Tables tables) {
    this(tables, StagedRow.newStageName());
  }

  public Stage(Tables tables, String name) {
    this.name = name;
    this.closer = CLEANER.register(this, dropper(tables, name));
  }

  public String name() {
    return name;
  }

  @Override
  public void close() {
    closer.clean();
  }

  private static Runnable dropper(Tables tables, String name) {
    return () -> {
      try {
        tables.dropStage(name);
      } catch (RuntimeException e) {
        // No one will read them, and a commit that has succeeded must not seem to have failed.
        LOG.debug("Staged rows were left behind", e);
      }
    };
  }
}
