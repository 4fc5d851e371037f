package io.dorisgraph.adapters;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.collect.Lists;
import io.dorisgraph.testservers.Servers;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** The topics under one prefix, as other programs write and read them. */
final class Topics implements AutoCloseable {
  static final String BROKER = "kafka";

  private static final JsonMapper JSON = new JsonMapper();

  final String prefix = Settings.unique() + ".";
  final Admin admin = Admin.create(settings());
  private final KafkaProducer<String, String> producer =
      new KafkaProducer<>(settings(), new StringSerializer(), new StringSerializer());
  private final Set<String> made = new HashSet<>();

  /** Takes JSON with single quotes. Messages without a key stay in order. */
  void send(String type, String... values) throws Exception {
    for (String value : values) {
      sendWithKey(type, null, value);
    }
  }

  void sendWithKey(String type, String key, String value) throws Exception {
    producer.send(new ProducerRecord<>(topic(type), 0, quoted(key), quoted(value))).get();
  }

  /** Spreads them over the partitions. */
  void sendAll(String type, int count, IntFunction<String> key, IntFunction<String> value)
      throws Exception {
    String topic = topic(type);
    List<Future<RecordMetadata>> receipts =
        IntStream.range(0, count)
            .mapToObj(i -> new ProducerRecord<>(topic, key.apply(i), quoted(value.apply(i))))
            .map(producer::send)
            .toList();
    producer.flush();
    for (Future<RecordMetadata> receipt : receipts) {
      receipt.get();
    }
  }

  void delete(String type) throws Exception {
    admin.deleteTopics(List.of(topic(type))).all().get();
    made.clear();
  }

  /** All that a topic has now, each partition's in order. */
  List<ConsumerRecord<String, String>> records(String topic) {
    try (KafkaConsumer<String, String> consumer =
        new KafkaConsumer<>(settings(), new StringDeserializer(), new StringDeserializer())) {
      List<TopicPartition> partitions =
          Lists.transform(
              consumer.partitionsFor(prefix + topic),
              each -> new TopicPartition(each.topic(), each.partition()));
      consumer.assign(partitions);
      consumer.seekToBeginning(partitions);
      Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
      List<ConsumerRecord<String, String>> records = new ArrayList<>();
      while (partitions.stream().anyMatch(each -> consumer.position(each) < ends.get(each))) {
        consumer.poll(Duration.ofMillis(100)).forEach(records::add);
      }
      return records;
    }
  }

  List<JsonNode> values(String topic) throws IOException {
    List<JsonNode> values = new ArrayList<>();
    for (ConsumerRecord<String, String> record : records(topic)) {
      values.add(JSON.readTree(record.value()));
    }
    return values;
  }

  /** How many partitions each member of a consumer group has. None while it is rebalancing. */
  List<Integer> partitionsOfMembers(String group) throws Exception {
    if (admin.listGroups().all().get().stream().noneMatch(each -> each.groupId().equals(group))) {
      return List.of();
    }
    ConsumerGroupDescription found =
        admin.describeConsumerGroups(List.of(group)).all().get().get(group);
    return found.groupState() == GroupState.STABLE
        ? found.members().stream()
            .map(member -> member.assignment().topicPartitions().size())
            .toList()
        : List.of();
  }

  static String header(ConsumerRecord<?, ?> record, String name) {
    return new String(record.headers().lastHeader("dorisgraph." + name).value(), UTF_8);
  }

  @Override
  public void close() {
    producer.close();
    admin.close();
  }

  private String topic(String type) throws Exception {
    String topic = prefix + "ontology.ingestion." + type;
    if (made.add(topic)) {
      admin.createTopics(List.of(new NewTopic(topic, 3, (short) 1))).all().get();
    }
    return topic;
  }

  private static String quoted(String json) {
    return json == null ? null : json.replace('\'', '"');
  }

  private static Map<String, Object> settings() {
    return Map.of(
        "bootstrap.servers",
        Servers.kafka().address().toString(),
        "fetch.max.wait.ms",
        20,
        "metadata.max.age.ms",
        500,
        // With more, the first batch to a new partition can be lost (KAFKA-15591).
        "max.in.flight.requests.per.connection",
        1);
  }
}
