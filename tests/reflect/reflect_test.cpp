#include <sprawl/memory/pools.h>
#include <sprawl/reflect/settings.h>

#include <gtest/gtest.h>

namespace sprawl::reflection {
namespace {

enum class Gear : std::int8_t { reverse = -1, neutral, drive };
void describe(Description<Gear>& type) {
    type.name("Gear").enumerator("reverse", Gear::reverse).enumerator("neutral", Gear::neutral);
    type.enumerator("drive", Gear::drive);
}

struct Motor {
    float power = 90;
    Gear gear = Gear::neutral;
};
void describe(Description<Motor>& type) {
    type.name("Motor").property("power", &Motor::power).property("gear", &Motor::gear);
}

struct Hit {
    std::int16_t damage;
};

struct Breakable {
    void take(const Hit& hit) { health = std::int16_t(health - hit.damage); }
    std::int16_t health = 100;
};
void describe(Description<Breakable>& type) {
    type.name("Breakable").category("Damage").property("health", &Breakable::health).handler<&Breakable::take>();
}

/// Comes first, so that the parent does not start where the car does.
struct Undescribed {
    double unused = 0;
};

struct Car : Undescribed, Breakable {
    void dent(int times, const Hit& hit) { dents += times * hit.damage; }

    bool is_locked = false;
    std::uint64_t dents = 0;
    double fuel = 1;
    float2 stick{};
    float3 paint{};
    Quat rotation;
    WorldPosition home;
    Text<7> plate;
    EntityId driver{};
    Motor motor;
};
void describe(Description<Car>& type) {
    type.name("Car").parent<Breakable>().category("Body").handler<&Car::dent>();
    type.property("is_locked", &Car::is_locked).property("dents", &Car::dents).property("fuel", &Car::fuel);
    type.property("stick", &Car::stick).property("paint", &Car::paint).property("rotation", &Car::rotation);
    type.property("home", &Car::home).property("plate", &Car::plate).property("driver", &Car::driver);
    type.category("Drive").property("motor", &Car::motor, Editable::no);
}

Car unusual_car() {
    Car car;
    car.health = -32768;
    car.is_locked = true;
    car.dents = ~0ull;
    car.fuel = 0.1;
    car.stick = {-0.0f, 0};
    car.paint = {0.1f, 1e-40f, 3e38f};
    car.rotation = Quat::from_axis_angle(normalize(float3{1, 2, 3}), 0.7f);
    car.home.fixed = {INT_MIN, 1, INT_MAX};
    car.plate = Text<7>{"SPR 4WL"};
    car.driver = entity_id("ada");
    car.motor = {0.3f, Gear::reverse};
    return car;
}

TEST(Reflect, ADescriptionListsItsParentsPropertiesFirst) {
    const Type& type = type_of<Car>();
    EXPECT_EQ(type.name(), "Car");
    EXPECT_EQ(type.parent(), &type_of<Breakable>());
    ASSERT_EQ(type.properties().size(), 11u);
    EXPECT_EQ(type.properties()[0].name, "health");
    EXPECT_EQ(type.properties()[0].category, "Damage");
    EXPECT_EQ(type.find("paint")->category, "Body");
    EXPECT_EQ(type.find("paint")->editable, Editable::yes);
    EXPECT_EQ(type.find("motor.power")->editable, Editable::no);
}

TEST(Reflect, SettingByNameReachesTheMember) {
    Car car;
    EXPECT_TRUE(set(car, "health", -7.0));
    EXPECT_TRUE(set(car, "motor.power", 120));
    EXPECT_TRUE(set(car, "motor.gear", "reverse"));
    EXPECT_TRUE(set(car, "home", float3{1, -2, 0.5f}));
    EXPECT_TRUE(set(car, "rotation", float4{0, 3, 0, 4}));
    EXPECT_TRUE(set(car, "driver", "ada"));
    EXPECT_EQ(car.health, -7);
    EXPECT_EQ(car.motor.power, 120);
    EXPECT_EQ(car.motor.gear, Gear::reverse);
    EXPECT_EQ(car.home, (WorldPosition{{131072, -262144, 65536}}));
    EXPECT_FLOAT_EQ(car.rotation.y, 0.6f);
    EXPECT_EQ(car.driver, entity_id("ada"));
    EXPECT_EQ(get(car, "health"), Value{std::int64_t{-7}});
    EXPECT_EQ(get(car, "motor.gear"), Value{"reverse"});
    EXPECT_EQ(get(car, "home"), (Value{Numbers{{1, -2, 0.5}, 3}}));
}

TEST(Reflect, ARefusalNamesTheTypeAndThePropertyAndChangesNothing) {
    Car car = unusual_car();
    const std::uint64_t before = type_of<Car>().hash(&car);
    const auto refusal = [&](std::string_view path, const auto& value) {
        const Result<> result = set(car, path, value);
        return result ? "accepted" : std::string{result.error().message};
    };
    EXPECT_EQ(refusal("wings", 2), "Car has no property 'wings'");
    EXPECT_EQ(refusal("fuel.octane", 2), "Car has no property 'fuel.octane'");
    EXPECT_EQ(refusal("motor", 2), "Car.motor is a whole Motor: name one of its properties");
    EXPECT_EQ(refusal("is_locked", 1), "Car.is_locked takes true or false");
    EXPECT_EQ(refusal("health", 32768), "Car.health takes a whole number from -32768 to 32767");
    EXPECT_EQ(refusal("health", 0.5), "Car.health takes a whole number from -32768 to 32767");
    EXPECT_EQ(refusal("dents", -1), "Car.dents takes a whole number from 0 to 18446744073709551615");
    EXPECT_EQ(refusal("fuel", std::nan("")), "Car.fuel takes a number");
    EXPECT_EQ(refusal("motor.power", 1e39), "Car.motor.power takes a number that fits a float");
    EXPECT_EQ(refusal("motor.gear", "fly"), "Car.motor.gear takes one of reverse, neutral, drive");
    EXPECT_EQ(refusal("paint", float2{}), "Car.paint takes 3 numbers");
    EXPECT_EQ(refusal("rotation", float4{}), "Car.rotation takes a quaternion that can be scaled to length 1");
    EXPECT_EQ(refusal("home", float3{0, 2e4f, 0}), "Car.home takes 3 numbers of metres, each within 16384 of 0");
    EXPECT_EQ(refusal("plate", "12345678"), "Car.plate takes text of at most 7 bytes");
    EXPECT_EQ(refusal("driver", 3), "Car.driver takes an entity's id or name");
    EXPECT_EQ(type_of<Car>().hash(&car), before);
}

TEST(Reflect, DifferencesRebuildEveryKindExactlyAndEachChangesTheHash) {
    const Type& type = type_of<Car>();
    const Car original = unusual_car();
    Car rebuilt;
    Settings differences{memory::pools::gameplay};
    {
        const Car gone = original;
        differences.add_differences(type, &gone, &rebuilt);
    }
    EXPECT_EQ(differences.size(), 12u);
    for (const Setting& setting : differences.all()) {
        const std::uint64_t before = type.hash(&rebuilt);
        EXPECT_TRUE(set(rebuilt, setting.name, setting.value));
        EXPECT_NE(type.hash(&rebuilt), before) << setting.name;
    }
    const auto members = [](const Car& car) {
        return std::tuple{car.health,       car.is_locked, car.dents,       car.fuel,       std::signbit(car.stick.x),
                          car.paint.y,      car.paint.z,   car.rotation.x,  car.rotation.w, car.home,
                          car.plate.view(), car.driver,    car.motor.power, car.motor.gear};
    };
    EXPECT_TRUE(members(rebuilt) == members(original));
    differences.clear();
    differences.add_differences(type, &rebuilt, &original);
    EXPECT_TRUE(differences.empty());
}

TEST(Reflect, HandlersAreInheritedAndGetTheirContext) {
    Car car;
    const Hit hit{30};
    const int times = 2;
    for (const Handler& handler : type_of<Car>().handlers()) {
        EXPECT_EQ(handler.event, key_of<Hit>());
        handler.call(reinterpret_cast<std::byte*>(&car) + handler.offset, &times, &hit);
    }
    EXPECT_EQ(car.health, 70);
    EXPECT_EQ(car.dents, 60u);
    EXPECT_NE(key_of<Hit>(), key_of<Motor>());
}

}  // namespace
}  // namespace sprawl::reflection
