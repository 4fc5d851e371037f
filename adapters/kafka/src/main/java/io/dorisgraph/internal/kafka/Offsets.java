package io.dorisgraph.internal.kafka;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.store.commit.WriteBatch;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Where the partitions that this process reads stand in the database. Their names there have the
 * topic's id, so a topic that is made anew is read from its start.
 */
record Offsets(Map<TopicPartition, String> names, Map<String, Long> stored) {
  private static final Logger LOG = LoggerFactory.getLogger(Offsets.class);

  /**
   * Another process has stored an offset of these partitions, so their messages must be read anew.
   */
  static final class Overtaken extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  /** Reads them, and has the consumer go on from there. */
  static Offsets resume(KafkaConsumer<?, ?> consumer, Clients clients, Store store) {
    Set<TopicPartition> partitions = consumer.assignment();
    if (partitions.isEmpty()) {
      return new Offsets(Map.of(), new HashMap<>());
    }
    Map<TopicPartition, String> names = names(partitions, clients);
    Map<String, Long> stored = new HashMap<>(store.positions().of(names.values()));
    Map<TopicPartition, Long> starts = consumer.beginningOffsets(partitions);
    Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
    names.forEach(
        (partition, name) -> {
          long start = requireNonNull(starts.get(partition));
          long wanted = stored.getOrDefault(name, start);
          long offset = Math.max(start, Math.min(wanted, requireNonNull(ends.get(partition))));
          if (offset != wanted) {
            LOG.warn(
                "Kafka no longer has the offset {} of {}, so ingestion goes on from {}; changes may be missing",
                wanted,
                partition,
                offset);
          }
          consumer.seek(partition, offset);
        });
    return new Offsets(names, stored);
  }

  /** Where they stand after these messages. */
  Map<String, Long> after(List<Message> messages) {
    Map<String, Long> next = new HashMap<>();
    for (Message message : messages) {
      next.put(requireNonNull(names.get(message.partition)), message.offset + 1);
    }
    return next;
  }

  /**
   * Has a commit store the offsets, provided that it follows the last that this process knows of.
   */
  void advance(Map<String, Long> next, WriteBatch batch, Store store) {
    if (!store.positions().of(next.keySet()).equals(Maps.filterKeys(stored, next::containsKey))) {
      throw new Overtaken();
    }
    next.forEach(batch::advance);
  }

  /**
   * After an unclean election of a leader, new messages have the offsets of ones that were read.
   */
  void rewind(Map<TopicPartition, OffsetAndMetadata> divergent, Store store) {
    divergent.forEach(
        (partition, from) -> {
          LOG.warn(
              "Kafka has lost the messages of {} from the offset {}, so ingestion goes on from there",
              partition,
              from.offset());
          String name = requireNonNull(names.get(partition));
          if (from.offset() < stored.getOrDefault(name, 0L)) {
            store.positions().set(name, from.offset());
          }
        });
  }

  Map<TopicPartition, OffsetAndMetadata> forKafka() {
    return Maps.transformValues(
        Maps.filterValues(names, stored::containsKey),
        name -> new OffsetAndMetadata(requireNonNull(stored.get(name))));
  }

  private static Map<TopicPartition, String> names(
      Set<TopicPartition> partitions, Clients clients) {
    Admin admin = clients.admin();
    try {
      Map<String, TopicDescription> topics =
          Clients.await(
              admin
                  .describeTopics(
                      partitions.stream().map(TopicPartition::topic).distinct().toList())
                  .allTopicNames());
      return Maps.toMap(
          partitions,
          each ->
              "kafka/"
                  + requireNonNull(topics.get(each.topic())).topicId()
                  + "/"
                  + each.partition());
    } finally {
      admin.close(Duration.ZERO);
    }
  }
}
