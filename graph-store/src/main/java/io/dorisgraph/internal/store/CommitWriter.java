package io.dorisgraph.internal.store;

import com.google.common.base.Stopwatch;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.internal.layout.Batch;
import io.dorisgraph.internal.layout.Commit;
import io.dorisgraph.internal.layout.Tables;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes a batch as one commit, and tells the catalog before and after. */
record CommitWriter(Tables tables, Catalog catalog, IndexRules indexes, ElementReader reader) {
  private static final Logger LOG = LoggerFactory.getLogger(CommitWriter.class);

  /**
   * Gives false if another process has taken the number, in which case nothing was written.
   *
   * @throws OverwriteCheck.Found if another program has got in between, and nothing was written
   *     either
   */
  boolean write(WriteBatch batch) {
    if (batch.parts.isEmpty()) {
      return true;
    }
    Instant time = Instant.now();
    String nonce = UUID.randomUUID().toString();
    List<Batch> records = new ArrayList<>(catalog.announce(batch, time, nonce));
    records.addAll(batch.records);
    batch.edits.forEach(edits -> records.addAll(indexes.follow(edits)));
    records.add(Events.of(batch.recorded, batch.number, time));
    Commit commit =
        new Commit(
            batch.number,
            time,
            nonce,
            batch.edits,
            batch.bulks,
            records,
            Positions.rows(batch.positions),
            chunks(batch, time),
            tables.format().isShared() ? () -> OverwriteCheck.verify(reader, batch) : () -> {});

    catalog
        .worlds()
        .setBeingDropped(
            batch.entries.stream()
                .filter(WorldEntry::dropped)
                .map(WorldEntry::name)
                .collect(Collectors.toSet()));
    try {
      boolean written = send(batch, commit);
      if (written) {
        catalog.confirm(batch);
      }
      catalog.setInDoubt(false);
      if (!written) {
        return false;
      }
    } catch (RuntimeException | Error e) {
      catalog.setInDoubt(!(e instanceof OverwriteCheck.Found));
      throw e;
    } finally {
      catalog.worlds().setBeingDropped(Set.of());
    }
    try {
      // Until a commit is visible, other processes read what it has made needless.
      if (catalog.lastCommit() >= batch.number) {
        batch.cleanUps.forEach(Runnable::run);
      }
    } catch (DorisGraphException e) {
      LOG.warn("Commit {} has left rows that nothing reads: {}", batch.number, e.getMessage());
    }
    return true;
  }

  private Commit.Chunks chunks(WriteBatch batch, Instant time) {
    return writer -> {
      AtomicInteger count = new AtomicInteger();
      for (WriteBatch.ChunkedEdits chunked : batch.chunkedEdits) {
        chunked.forEach(
            edits -> {
              List<Batch> records = new ArrayList<>(indexes.follow(edits));
              records.add(Events.of(edits, count.getAndIncrement(), batch.number, time));
              writer.accept(edits, records);
            });
      }
    };
  }

  private boolean send(WriteBatch batch, Commit commit) {
    Stopwatch watch = Stopwatch.createStarted();
    boolean written =
        catalog
            .clock()
            .during(
                batch,
                () ->
                    catalog
                        .topicVersions()
                        .during(batch.number, batch.topics(), () -> tables.write(commit)));
    if (written && watch.elapsed().compareTo(Tables.COMMIT_PATIENCE) >= 0) {
      catalog.await(batch.number);
    }
    return written;
  }
}
