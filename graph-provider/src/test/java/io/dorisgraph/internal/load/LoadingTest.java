package io.dorisgraph.internal.load;

import com.google.common.io.MoreFiles;
import io.dorisgraph.GraphTest;
import io.dorisgraph.internal.input.ReadOptions;
import io.dorisgraph.internal.sql.schema.WorldNames;
import io.dorisgraph.internal.store.load.BulkLoad;
import io.dorisgraph.internal.store.load.LoadPolicy.OnDuplicate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The base of the tests that write files and load them. */
abstract class LoadingTest extends GraphTest {
  protected final List<String> notices = new ArrayList<>();

  protected static LoadOptions on(OnDuplicate action) {
    return new LoadOptions(ReadOptions.DEFAULT, action, false, null);
  }

  protected Path write(String name, String content) throws IOException {
    MoreFiles.createParentDirectories(folder.resolve(name));
    return Files.writeString(folder.resolve(name), content);
  }

  protected BulkLoad.Outcome load(Path... paths) {
    return load(WorldNames.DEFAULT, LoadOptions.DEFAULT, paths);
  }

  protected BulkLoad.Outcome load(String world, LoadOptions options, Path... paths) {
    graph.tx().rollback();
    return Loader.load(
        store(),
        world,
        List.of(paths),
        options,
        new Loader.Listener() {
          @Override
          public void notice(String text) {
            notices.add(text);
          }
        });
  }
}
