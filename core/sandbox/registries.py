"""Ids that 1.20.6 fixes and the game tables do not carry."""

_BLOCK_ENTITIES = """
    furnace chest trapped_chest ender_chest jukebox dispenser dropper sign hanging_sign mob_spawner
    piston brewing_stand enchanting_table end_portal beacon skull daylight_detector hopper
    comparator banner structure_block end_gateway command_block shulker_box bed conduit barrel
    smoker blast_furnace lectern bell jigsaw campfire beehive sculk_sensor calibrated_sculk_sensor
    sculk_catalyst sculk_shrieker chiseled_bookshelf brushable_block decorated_pot crafter
    trial_spawner vault
"""
_EFFECTS = """
    speed slowness haste mining_fatigue strength instant_health instant_damage jump_boost nausea
    regeneration resistance fire_resistance water_breathing invisibility blindness night_vision
    hunger weakness poison wither health_boost absorption saturation glowing levitation luck unluck
    slow_falling conduit_power dolphins_grace bad_omen hero_of_the_village darkness trial_omen
    raid_omen wind_charged weaving oozing infested
"""
BLOCK_ENTITIES = tuple(_BLOCK_ENTITIES.split())
EFFECTS = tuple(_EFFECTS.split())
FLUID_TAGS = {"water": [2, 1], "lava": [4, 3]}
