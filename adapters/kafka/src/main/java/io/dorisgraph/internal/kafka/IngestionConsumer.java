package io.dorisgraph.internal.kafka;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.internal.background.BackgroundJob;
import io.dorisgraph.internal.store.DatabaseIdentity;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.store.transaction.VertexLookup;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.InvalidOffsetException;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Reads the ingestion topics in micro-batches: the next, while the last is being written. After a
 * rebalance or a failure it forgets what it has read, and goes on from the offsets in the database.
 */
final class IngestionConsumer implements BackgroundJob.Work, ConsumerRebalanceListener {
  static final int POLL_MESSAGES = 5_000;

  private static final int MAX_MESSAGES = 40_000;
  private static final int MAX_BYTES = 8 << 20;
  private static final Duration FIRST_WAIT = Duration.ofMillis(500);
  private static final Duration NEXT_WAIT = Duration.ofMillis(50);

  /** A batch that a trickle keeps open is written after this long. */
  private static final Duration MAX_AGE = Duration.ofSeconds(1);

  private final Store store;
  private final String group;
  private final Clients clients;
  private final Topics topics;
  private final Messages messages;
  private final Ingestion ingestion;
  private final VerticesFirst verticesFirst = new VerticesFirst();
  private final ExecutorService writer =
      Executors.newSingleThreadExecutor(
          new ThreadFactoryBuilder()
              .setDaemon(true)
              .setNameFormat("dorisgraph-kafka-writer")
              .build());

  private @Nullable KafkaConsumer<byte[], byte[]> consumer;

  /** Null until the consumer has been positioned at the offsets in the database. */
  private @Nullable Offsets offsets;

  private Future<?> writing = CompletableFuture.completedFuture(null);

  IngestionConsumer(
      Store store,
      VertexLookup lookup,
      DatabaseIdentity identity,
      Clients clients,
      Topics topics,
      Messages messages,
      Duration waitForEnds) {
    this.store = store;
    this.group = topics.group(identity);
    this.clients = clients;
    this.topics = topics;
    this.messages = messages;
    this.ingestion =
        new Ingestion(
            store, lookup, new DeadLetters(new Outbox(clients), topics.deadLetters()), waitForEnds);
  }

  @Override
  public Duration step() {
    Offsets known = offsets;
    // After any exception the consumer's position cannot be trusted.
    boolean keepsPosition = false;
    try {
      if (known == null) {
        awaitWriting();
        offsets = Offsets.resume(consumer(), clients, store);
      } else {
        takeBatch(known);
      }
      keepsPosition = true;
    } catch (LogTruncationException e) {
      awaitWriting();
      requireNonNull(known).rewind(e.divergentOffsets(), store);
    } catch (Offsets.Overtaken | InvalidOffsetException e) {
      // The next step seeks to the stored offsets.
    } finally {
      offsets = keepsPosition ? offsets : null;
    }
    return Duration.ZERO;
  }

  @Override
  public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
    offsets = null;
  }

  @Override
  public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
    offsets = null;
  }

  @Override
  public void end() {
    writer.shutdownNow();
    Uninterruptibles.awaitTerminationUninterruptibly(writer);
    ingestion.close();
    if (consumer != null) {
      consumer.close(CloseOptions.timeout(Duration.ofSeconds(2)));
    }
  }

  private void takeBatch(Offsets known) {
    List<Message> batch = new ArrayList<>();
    long bytes = 0;
    Stopwatch age = Stopwatch.createStarted();
    boolean caughtUp = false;
    while (!caughtUp
        && batch.size() < MAX_MESSAGES
        && bytes < MAX_BYTES
        && !(writing.isDone() && age.elapsed().compareTo(MAX_AGE) > 0)) {
      ConsumerRecords<byte[], byte[]> records =
          consumer().poll(batch.isEmpty() || verticesFirst.hasBacklog() ? FIRST_WAIT : NEXT_WAIT);
      if (offsets == null) {
        return;
      }
      for (TopicPartition partition : records.partitions()) {
        batch.addAll(messages.read(partition, records.records(partition)));
        for (ConsumerRecord<byte[], byte[]> source : records.records(partition)) {
          bytes +=
              Math.max(0, source.serializedKeySize()) + Math.max(0, source.serializedValueSize());
        }
        verticesFirst.note(batch.get(batch.size() - 1));
      }
      verticesFirst.steer(consumer(), records.count());
      caughtUp = records.isEmpty();
    }
    if (awaitWriting()) {
      // Only for the tools that show a group's lag.
      consumer().commitAsync(Map.copyOf(known.forKafka()), (committed, failure) -> {});
    }
    boolean isRound = caughtUp && ingestion.wantsRound() && hasReadAll();
    boolean tends = !verticesFirst.isAtVertices();
    writing =
        writer.submit(
            () -> {
              ingestion.write(batch, known);
              if (tends) {
                ingestion.tendWaitingEdges(isRound);
              }
              return !batch.isEmpty();
            });
  }

  /** A poll is empty also before partitions have been assigned, and while their broker is down. */
  private boolean hasReadAll() {
    Map<TopicPartition, Long> ends = consumer().endOffsets(consumer().assignment());
    return !ends.isEmpty()
        && ends.entrySet().stream()
            .allMatch(end -> consumer().position(end.getKey()) >= end.getValue());
  }

  /**
   * Waits for the last write, and rethrows its failure once. Returns whether it advanced an offset.
   */
  @CanIgnoreReturnValue
  private boolean awaitWriting() {
    Future<?> last = writing;
    writing = CompletableFuture.completedFuture(null);
    return Boolean.TRUE.equals(Clients.await(last));
  }

  private KafkaConsumer<byte[], byte[]> consumer() {
    if (consumer == null) {
      consumer =
          clients.consumer(
              group,
              Map.of(
                  "max.poll.records",
                  POLL_MESSAGES,
                  "fetch.max.bytes",
                  4 << 20,
                  "fetch.max.wait.ms",
                  200));
      consumer.subscribe(topics.ingestion(), this);
    }
    return consumer;
  }
}
