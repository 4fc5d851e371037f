package io.dorisgraph.internal.kafka;

import static java.util.Objects.requireNonNull;

import io.dorisgraph.internal.layout.EngineFeature;
import io.dorisgraph.internal.store.Store;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Picks one of a database's servers for its change feed: the one to which a consumer group gives
 * the first partition of the audit topic. It reads nothing.
 */
final class LeaderElection implements ConsumerRebalanceListener {
  private final Store store;
  private final String group;
  private final Clients clients;
  private final Topics topics;
  private final Outbox outbox;
  private @Nullable KafkaConsumer<byte[], byte[]> member;

  LeaderElection(Store store, String group, Clients clients, Topics topics, Outbox outbox) {
    this.group = group;
    this.store = store;
    this.clients = clients;
    this.topics = topics;
    this.outbox = outbox;
  }

  /** It holds until the next call: a rebalance waits for that, unless the process has died. */
  boolean isWon() {
    if (!store.has(EngineFeature.MULTI_PROCESS)) {
      return true;
    }
    if (member == null) {
      outbox.make(topics.audit());
      member =
          clients.consumer(
              group, Map.of("max.poll.interval.ms", (int) Duration.ofDays(1).toMillis()));
      member.subscribe(List.of(topics.audit()), this);
    }
    member.poll(Duration.ofMillis(10));
    return member.assignment().contains(new TopicPartition(topics.audit(), 0));
  }

  @Override
  public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
    requireNonNull(member).pause(partitions);
    partitions.forEach(partition -> requireNonNull(member).seek(partition, 0));
  }

  @Override
  public void onPartitionsRevoked(Collection<TopicPartition> partitions) {}

  void close() {
    if (member != null) {
      member.close(CloseOptions.timeout(Duration.ofSeconds(2)));
    }
  }
}
