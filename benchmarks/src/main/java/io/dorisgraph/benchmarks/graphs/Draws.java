package io.dorisgraph.benchmarks.graphs;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Random;
import java.util.stream.Stream;

/**
 * The parameters of every query on a dataset. They follow from its pools alone, so each contender
 * gets the same sequence, whichever workloads a run picks.
 */
public final class Draws {
  private final ListMultimap<String, Draw> measured = ArrayListMultimap.create();
  private final Values setAside;

  public Draws(Dataset dataset, Map<String, List<String>> pools) {
    setAside = Values.toWarmUp(pools);
    Values values = Values.toMeasure(pools);
    List<Workload> open = new ArrayList<>(dataset.reads());
    open.addAll(dataset.writes());
    // Dealing in rounds gives each workload its share of a small pool.
    while (!open.isEmpty()) {
      open.removeIf(workload -> !deal(workload, values));
    }
  }

  /** Shuffles a dataset's pools, and writes each to a file of its name. */
  public static void write(Map<String, List<String>> pools, Path folder) throws IOException {
    Files.createDirectories(folder);
    for (Map.Entry<String, List<String>> pool : pools.entrySet()) {
      List<String> shuffled = new ArrayList<>(pool.getValue());
      Collections.shuffle(shuffled, new Random(shuffled.size()));
      Files.write(folder.resolve(pool.getKey()), shuffled);
    }
  }

  public static Draws read(Dataset dataset, Path folder) throws IOException {
    Map<String, List<String>> pools = new HashMap<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        pools.put(file.getFileName().toString(), Files.readAllLines(file));
      }
    }
    return new Draws(dataset, pools);
  }

  /** A measurement ends with the last of these, at the latest. */
  public List<Draw> measured(Workload workload) {
    return measured.get(workload.name());
  }

  /** There is no end of these, and none starts where a measured query does. */
  public synchronized Draw warmUp(Workload workload) {
    return new Draw(workload.parameters().draw(setAside));
  }

  /** Returns false once the workload has enough, or a pool of its is used up. */
  private boolean deal(Workload workload, Values values) {
    try {
      measured.put(workload.name(), new Draw(workload.parameters().draw(values)));
      return measured(workload).size() < workload.kind().draws();
    } catch (NoSuchElementException e) {
      return false;
    }
  }
}
