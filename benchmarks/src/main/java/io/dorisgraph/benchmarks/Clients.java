package io.dorisgraph.benchmarks;

import com.google.common.base.Stopwatch;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.math.Quantiles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.benchmarks.graphs.Draw;
import io.dorisgraph.benchmarks.graphs.Draws;
import io.dorisgraph.benchmarks.graphs.SocialWorkloads;
import io.dorisgraph.benchmarks.graphs.Workload;
import io.dorisgraph.benchmarks.peers.Contender;
import io.dorisgraph.benchmarks.peers.Peer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Many clients, each of which sends the next of three small reads as soon as it has an answer. */
record Clients(Contender contender, Draws draws, Figures figures) {
  private static final ImmutableList<Workload> READS =
      ImmutableList.of(SocialWorkloads.POINT, SocialWorkloads.ONE_HOP, SocialWorkloads.TWO_HOPS);

  private record Reply(double millis, String answer) {}

  void run(Duration span) throws IOException {
    READS.forEach(read -> contender.prepare(read, draws.warmUp(read)));
    send(Integer.MAX_VALUE, span, (read, round) -> draws.warmUp(read));
    int rounds = READS.stream().mapToInt(read -> draws.measured(read).size()).min().orElseThrow();
    Stopwatch watch = Stopwatch.createStarted();
    List<Reply> replies =
        send(rounds * READS.size(), span, (read, round) -> draws.measured(read).get(round));
    double seconds = watch.elapsed().toNanos() / 1e9;
    figures.add(
        "Requests a second",
        new Figure(
            replies.size() / seconds,
            Figure.Outcome.MEASURED,
            List.of(),
            Lists.transform(replies, Reply::answer)));
    for (int percentile : List.of(50, 99)) {
      figures.add(
          "p" + percentile + ", ms",
          Quantiles.percentiles()
              .index(percentile)
              .compute(Lists.transform(replies, Reply::millis)));
    }
  }

  /** Ends after so many requests or so much time, and gives the replies in the requests' order. */
  @CanIgnoreReturnValue
  private List<Reply> send(
      int requests, Duration span, BiFunction<Workload, Integer, Draw> values) {
    Map<Integer, Reply> replies = new ConcurrentSkipListMap<>();
    AtomicInteger next = new AtomicInteger();
    long end = System.nanoTime() + span.toNanos();
    Runnable client =
        () -> {
          while (System.nanoTime() - end < 0) {
            int request = next.getAndIncrement();
            if (request >= requests) {
              return;
            }
            Workload read = READS.get(request % READS.size());
            Draw draw = values.apply(read, request / READS.size());
            long start = System.nanoTime();
            List<?> results = contender.run(read, draw);
            replies.put(
                request,
                new Reply((System.nanoTime() - start) / 1e6, Answers.digest(results, false)));
          }
        };
    Stream.generate(
            () -> CompletableFuture.runAsync(client, work -> new Thread(work, "client").start()))
        .limit(Peer.CLIENTS)
        .toList()
        .forEach(CompletableFuture::join);
    return List.copyOf(replies.values());
  }
}
