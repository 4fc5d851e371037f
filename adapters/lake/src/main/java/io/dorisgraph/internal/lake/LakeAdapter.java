package io.dorisgraph.internal.lake;

import com.google.common.collect.Comparators;
import com.google.common.collect.ImmutableMap;
import io.dorisgraph.access.Role;
import io.dorisgraph.internal.adapter.Adapter;
import io.dorisgraph.internal.adapter.AdapterHost;
import io.dorisgraph.internal.adapter.AdapterSettings;
import io.dorisgraph.internal.adapter.Attachment;
import io.dorisgraph.internal.background.BackgroundJob;
import io.dorisgraph.internal.options.AsOfParser;
import io.dorisgraph.internal.services.MapService;
import io.dorisgraph.internal.services.Parameters;
import io.dorisgraph.internal.store.DatabaseIdentity;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.structure.Workspace;
import io.dorisgraph.internal.worlds.AsOf;
import io.dorisgraph.internal.worlds.EventArchive;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** Gives a graph the services {@code dorisgraph.lake.*}, an archive of events, and a schedule. */
public final class LakeAdapter implements Adapter {
  @Override
  public String name() {
    return "lake";
  }

  @Override
  public List<String> settings() {
    return List.of(
        "nessie",
        "client.",
        "s3",
        "region",
        "user",
        "password",
        "passwordFile",
        "prefix",
        "publishEvery",
        "tier",
        "hot",
        "warm");
  }

  @Override
  public Attachment attach(AdapterHost host, AdapterSettings settings) {
    Store store = host.store();
    Names names = Names.of(settings);
    Duration hot = settings.duration("hot").orElse(Duration.ofDays(7));
    Duration warm = settings.duration("warm").orElse(Duration.ofDays(90));
    Optional<Duration> publishEvery = settings.duration("publishEvery");
    boolean tiers = settings.flag("tier", true) && store.tables().whyReadOnly().isEmpty();
    Lake lake = new Lake(settings, names);
    DatabaseIdentity identity = DatabaseIdentity.of(store.tables());
    Publisher publisher = new Publisher(store, identity, lake);
    Tiering tiering =
        new Tiering(store, lake, new EventLocations(store, identity, lake), hot, warm);

    if (!settings.isPassive()) {
      lake.check();
    }
    List<BackgroundJob> jobs = new ArrayList<>();
    publishEvery.ifPresent(
        period ->
            jobs.add(
                host.scheduler()
                    .newJob(
                        "Publishing to the lake",
                        new PeriodicWorldTask(
                            store,
                            "lake/published",
                            period,
                            world -> publisher.publish(world.name(), false)))));
    if (tiers) {
      Duration period =
          Comparators.min(Duration.ofDays(1), Comparators.max(hot, Duration.ofSeconds(1)));
      // A copy does not wait for its original's next round: until then it has no events of its own.
      String position = identity.isCopy() ? "lake/tiered/" + identity.name() : "lake/tiered";
      jobs.add(
          host.scheduler()
              .newJob(
                  "Moving events to the lake",
                  new PeriodicWorldTask(store, position, period, tiering::moveUnlessRecalled)));
    }
    return new Attached(store, lake, publisher, tiering, jobs);
  }

  private record Attached(
      Store store, Lake lake, Publisher publisher, Tiering tiering, List<BackgroundJob> jobs)
      implements Attachment {
    @Override
    public List<MapService> services() {
      return List.of(
          service(
              "publish",
              ImmutableMap.of(
                  "replace", "Whether to take over a branch that another database has published."),
              this::publish),
          service(
              "restore",
              ImmutableMap.of(
                  "name", "The world to fill, which must be new or empty.",
                  "from",
                      "A published world, or any branch or tag of Nessie; by default, that name.",
                  "tag", "A tag of that world."),
              this::restore),
          service(
              "tier",
              ImmutableMap.of(
                  "replace",
                  "Whether to take over from the database that this one is a copy of, whose events are then deleted."),
              (here, given) -> tiering.move(world(here), replaces(given), here.author())),
          service(
              "recall",
              ImmutableMap.of(
                  "asOf",
                  "The earliest point that is to be read: a commit's number, or a date-time."),
              this::recall));
    }

    @Override
    public Optional<EventArchive> eventArchive() {
      return Optional.of(tiering);
    }

    @Override
    public void start() {
      jobs.forEach(BackgroundJob::start);
    }

    @Override
    public void close() {
      jobs.forEach(BackgroundJob::close);
      lake.close();
    }

    /** The lake knows no roles, and a fork's branch holds its parent's rows. */
    private MapService service(
        String name,
        ImmutableMap<String, String> parameters,
        BiFunction<Workspace, Parameters, ImmutableMap<String, Object>> action) {
      return MapService.writing(
          "lake." + name,
          parameters,
          (here, given) -> {
            here.caller().requireAdminEverywhere();
            return MapService.answer(lake.attempt(() -> action.apply(here, given)));
          });
    }

    private ImmutableMap<String, Object> publish(Workspace here, Parameters given) {
      return publisher.publish(world(here), replaces(given));
    }

    private static boolean replaces(Parameters given) {
      return given
          .optional(
              "replace", "true or false", value -> value instanceof Boolean flag ? flag : null)
          .orElse(false);
    }

    private ImmutableMap<String, Object> restore(Workspace here, Parameters given) {
      String name = given.required("name", "text", Parameters::text);
      return new Restore(store, lake)
          .run(
              name,
              given.optional("from", "text", Parameters::text).orElse(name),
              given.optional("tag", "text", Parameters::text));
    }

    private ImmutableMap<String, Object> recall(Workspace here, Parameters given) {
      AsOf point = given.required("asOf", AsOfParser.EXPECTED, AsOfParser::parse);
      return tiering.recall(store.commitLog().find(world(here), point), here.author());
    }

    private static String world(Workspace here) {
      here.require(Role.ADMIN);
      return here.name();
    }
  }
}
