package io.dorisgraph.internal.cli;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Folders that last as long as the process. They lie in one whose lock it holds, by which a later
 * process tells what a kill has left.
 */
final class TemporaryFolders {
  private static final Logger LOG = LoggerFactory.getLogger(TemporaryFolders.class);
  private static final String PREFIX = "dorisgraph-process-";
  private static final String LOCK = "lock";
  private static final Supplier<Path> ROOT = Suppliers.memoize(TemporaryFolders::createRoot);

  private TemporaryFolders() {}

  static Path create() {
    try {
      return Files.createTempDirectory(ROOT.get(), null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path createRoot() {
    try {
      Path root = Files.createTempDirectory(PREFIX);
      deleteAbandonedBeside(root);
      // It gets its name only once it is held, or another process might take it first.
      Path draft = root.resolve(LOCK + ".new");
      FileChannel lock = FileChannel.open(draft, CREATE_NEW, WRITE);
      lock.lock();
      Files.move(draft, root.resolve(LOCK));
      Shutdown.cleanUp(
          () -> {
            IOUtils.closeQuietly(lock);
            delete(root);
          });
      return root;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void deleteAbandonedBeside(Path own) throws IOException {
    UserPrincipal user = Files.getOwner(own);
    try (DirectoryStream<Path> folders =
        Files.newDirectoryStream(requireNonNull(own.getParent()), PREFIX + "*")) {
      for (Path folder : folders) {
        if (isAbandoned(folder, user)) {
          delete(folder);
        }
      }
    }
  }

  private static boolean isAbandoned(Path folder, UserPrincipal user) {
    try {
      if (!Files.getOwner(folder, NOFOLLOW_LINKS).equals(user)) {
        return false;
      }
      try (FileChannel lock = FileChannel.open(folder.resolve(LOCK), WRITE)) {
        return lock.tryLock() != null;
      }
    } catch (IOException e) {
      // It is just being made, or deleted.
      return false;
    }
  }

  private static void delete(Path folder) {
    try {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    } catch (IOException e) {
      LOG.warn("{} could not be deleted: {}", folder, e.toString());
    }
  }
}
