"""Simplified-Chinese terms for the game's ids. No two ids may come out with one name."""


def pairs(text: str) -> dict[str, str]:
    words = text.split()
    return dict(zip(words[::2], words[1::2], strict=True))


# Ids that the morphemes below would get wrong, or cannot build.
_BLOCKS = """
    air 空气  void_air 虚空空气  cave_air 洞穴空气  water 水  lava 熔岩  fire 火  bedrock 基岩
    stone 石头  cobblestone 圆石  granite 花岗岩  diorite 闪长岩  andesite 安山岩  tuff 凝灰岩
    deepslate 深板岩  cobbled_deepslate 深板岩圆石  calcite 方解石  basalt 玄武岩  blackstone 黑石
    mossy_cobblestone 苔石  mossy_stone_bricks 苔石砖  obsidian 黑曜石  crying_obsidian 哭泣的黑曜石
    grass_block 草方块  dirt 泥土  coarse_dirt 砂土  rooted_dirt 缠根泥土  podzol 灰化土
    mycelium 菌丝体  dirt_path 土径  farmland 耕地  mud 泥巴  packed_mud 泥坯  clay 黏土
    sand 沙子  red_sand 红沙  gravel 沙砾  sandstone 砂岩  red_sandstone 红砂岩  terracotta 陶瓦
    snow 雪  powder_snow 细雪  ice 冰  packed_ice 浮冰  blue_ice 蓝冰  frosted_ice 霜冰
    netherrack 下界岩  soul_sand 灵魂沙  soul_soil 灵魂土  glowstone 荧石  magma_block 岩浆块
    ancient_debris 远古残骸  end_stone 末地石  prismarine 海晶石  dark_prismarine 暗海晶石
    bricks 红砖块  nether_bricks 下界砖块  smooth_quartz 平滑石英块  coal_block 煤炭块
    glass 玻璃  glass_pane 玻璃板  tinted_glass 遮光玻璃  iron_bars 铁栏杆  chain 锁链  sponge 海绵
    amethyst_cluster 紫水晶簇  budding_amethyst 紫水晶母岩  amethyst_bud 紫晶芽
    pointed_dripstone 滴水石锥  dripstone_block 滴水石块  sculk 幽匿块  sculk_vein 幽匿脉络
    sculk_sensor 幽匿感测体  sculk_catalyst 幽匿催发体  sculk_shrieker 幽匿尖啸体
    cut_copper 切制铜块  chiseled_copper 雕纹铜块  copper_grate 铜格栅  copper_bulb 铜灯
    slime_block 黏液块  honey_block 蜂蜜块  hay_block 干草捆  bone_block 骨块  cobweb 蜘蛛网
    bamboo 竹子  bamboo_planks 竹板  bamboo_mosaic 竹马赛克  bamboo_sapling 竹笋
    mangrove_propagule 红树胎生苗  mangrove_roots 红树根
    dark_oak_leaves 深色橡树树叶  dark_oak_sapling 深色橡树树苗  soul_wall_torch 墙上的灵魂火把
    oak_leaves 橡树树叶  oak_sapling 橡树树苗  azalea 杜鹃花丛  azalea_bush 杜鹃花丛
    azalea_leaves 杜鹃树叶  crimson_stem 绯红菌柄  warped_stem 诡异菌柄  warped_wart_block 诡异疣块
    short_grass 矮草丛  tall_grass 高草丛  fern 蕨  dead_bush 枯萎的灌木  seagrass 海草  kelp 海带
    dandelion 蒲公英  poppy 虞美人  blue_orchid 兰花  allium 绒球葱  azure_bluet 蓝花美耳草
    oxeye_daisy 滨菊  cornflower 矢车菊  lily_of_the_valley 铃兰  wither_rose 凋灵玫瑰
    torchflower 火把花  sunflower 向日葵  lilac 丁香  rose_bush 玫瑰丛  peony 牡丹  lily_pad 睡莲
    pitcher_plant 瓶子草  pitcher_crop 瓶子草植株  pink_petals 粉红色花簇  spore_blossom 孢子花
    big_dripleaf 大型垂滴叶  small_dripleaf 小型垂滴叶  hanging_roots 垂根  glow_lichen 发光地衣
    vine 藤蔓  cave_vines 洞穴藤蔓  weeping_vines 垂泪藤  twisting_vines 缠怨藤  cactus 仙人掌
    mushroom 蘑菇  mushroom_stem 蘑菇柄  brown_mushroom_block 棕色蘑菇方块
    red_mushroom_block 红色蘑菇方块  nether_wart 下界疣  nether_sprouts 下界苗  shroomlight 菌光体
    chorus_plant 紫颂植株  chorus_flower 紫颂花  sea_pickle 海泡菜  bubble_column 气泡柱
    wheat 小麦  carrots 胡萝卜植株  potatoes 马铃薯植株  beetroots 甜菜植株  cocoa 可可果
    sugar_cane 甘蔗  pumpkin 南瓜  melon 西瓜  jack_o_lantern 南瓜灯  sweet_berry_bush 甜浆果丛
    crafting_table 工作台  furnace 熔炉  blast_furnace 高炉  smoker 烟熏炉  chest 箱子  barrel 木桶
    trapped_chest 陷阱箱  ender_chest 末影箱  shulker_box 潜影盒  hopper 漏斗  anvil 铁砧
    enchanting_table 附魔台  brewing_stand 酿造台  cartography_table 制图台  fletching_table 制箭台
    smithing_table 锻造台  grindstone 砂轮  stonecutter 切石机  loom 织布机  lectern 讲台
    composter 堆肥桶  cauldron 炼药锅  water_cauldron 装有水的炼药锅  lava_cauldron 装有熔岩的炼药锅
    powder_snow_cauldron 装有细雪的炼药锅  bookshelf 书架  jukebox 唱片机  note_block 音符盒
    torch 火把  wall_torch 墙上的火把  lantern 灯笼  sea_lantern 海晶灯  campfire 营火  candle 蜡烛
    end_rod 末地烛  lightning_rod 避雷针  ladder 梯子  scaffolding 脚手架  bell 钟  beacon 信标
    conduit 潮涌核心  lodestone 磁石  respawn_anchor 重生锚  flower_pot 花盆  decorated_pot 饰纹陶罐
    cake 蛋糕  bee_nest 蜂巢  beehive 蜂箱  frogspawn 青蛙卵  turtle_egg 海龟蛋  dragon_egg 龙蛋
    ochre_froglight 赭黄蛙明灯  verdant_froglight 青翠蛙明灯  pearlescent_froglight 珠光蛙明灯
    redstone_wire 红石线  redstone_lamp 红石灯  repeater 红石中继器  comparator 红石比较器
    lever 拉杆  piston 活塞  sticky_piston 黏性活塞  piston_head 活塞头  moving_piston 移动的活塞
    dispenser 发射器  dropper 投掷器  observer 侦测器  crafter 合成器  daylight_detector 阳光探测器
    rail 铁轨  powered_rail 动力铁轨  detector_rail 探测铁轨  activator_rail 激活铁轨  tnt TNT炸药
    tripwire 绊线  tripwire_hook 绊线钩  target 标靶  light_weighted_pressure_plate 轻质测重压力板
    heavy_weighted_pressure_plate 重质测重压力板  spawner 刷怪笼  vault 宝库  heavy_core 沉重核心
    nether_portal 下界传送门  end_portal 末地传送门  end_portal_frame 末地传送门框架
    end_gateway 末地折跃门  command_block 命令方块  repeating_command_block 循环型命令方块
    chain_command_block 连锁型命令方块  structure_block 结构方块  structure_void 结构空位
    jigsaw 拼图方块  barrier 屏障  light 光源方块  dragon_head 龙首  unknown 未知
"""
_ITEMS = """
    coal 煤炭  charcoal 木炭  diamond 钻石  emerald 绿宝石  lapis_lazuli 青金石  quartz 下界石英
    nether_quartz_ore 下界石英矿石  redstone 红石粉  raw_iron 粗铁  raw_copper 粗铜  raw_gold 粗金
    netherite_scrap 下界合金碎片  flint 燧石  flint_and_steel 打火石  brick 红砖
    nether_brick 下界砖  stick 木棍  bowl 碗  string 线  feather 羽毛  gunpowder 火药  leather 皮革
    paper 纸  sugar 糖  book 书  writable_book 书与笔  written_book 成书  knowledge_book 知识之书
    bone 骨头  bone_meal 骨粉  clay_ball 黏土球  slime_ball 黏液球  snowball 雪球  egg 鸡蛋
    ink_sac 墨囊  bow 弓  crossbow 弩  arrow 箭  spectral_arrow 光灵箭  tipped_arrow 药箭
    trident 三叉戟  mace 重锤  shield 盾牌  shears 剪刀  brush 刷子  fishing_rod 钓鱼竿
    spyglass 望远镜  compass 指南针  recovery_compass 追溯指针  clock 时钟  map 空地图
    filled_map 地图  bucket 铁桶  milk_bucket 奶桶  bundle 收纳袋  lead 拴绳  name_tag 命名牌
    saddle 鞍  elytra 鞘翅  leather_helmet 皮革帽子  leather_chestplate 皮革外套
    leather_leggings 皮革裤子  turtle_helmet 海龟壳  wolf_armor 狼铠  armor_stand 盔甲架
    painting 画  item_frame 物品展示框  minecart 矿车  chest_minecart 运输矿车
    furnace_minecart 动力矿车  tnt_minecart TNT矿车  chest_boat 运输船  carrot_on_a_stick 胡萝卜钓竿
    warped_fungus_on_a_stick 诡异菌钓竿  apple 苹果  bread 面包  cookie 曲奇  carrot 胡萝卜
    potato 马铃薯  baked_potato 烤马铃薯  poisonous_potato 毒马铃薯  beetroot 甜菜根
    beetroot_seeds 甜菜种子  beetroot_soup 甜菜汤  porkchop 生猪排  beef 生牛肉  chicken 生鸡肉
    mutton 生羊肉  rabbit 生兔肉  cod 生鳕鱼  salmon 生鲑鱼  cooked_porkchop 熟猪排
    cooked_beef 牛排  cooked_chicken 熟鸡肉  cooked_mutton 熟羊肉  cooked_rabbit 熟兔肉
    cooked_cod 熟鳕鱼  cooked_salmon 熟鲑鱼  mushroom_stew 蘑菇煲  rabbit_stew 兔肉煲
    suspicious_stew 谜之炖菜  pumpkin_pie 南瓜派  melon_slice 西瓜片  dried_kelp 干海带
    sweet_berries 甜浆果  glow_berries 发光浆果  cocoa_beans 可可豆  pitcher_pod 瓶子草荚果
    chorus_fruit 紫颂果  honeycomb 蜜脾  honey_bottle 蜂蜜瓶  rotten_flesh 腐肉  spider_eye 蜘蛛眼
    rabbit_foot 兔子脚  rabbit_hide 兔子皮  ender_pearl 末影珍珠  ender_eye 末影之眼
    blaze_rod 烈焰棒  blaze_powder 烈焰粉  breeze_rod 旋风棒  ghast_tear 恶魂之泪
    magma_cream 岩浆膏  glowstone_dust 荧石粉  nether_star 下界之星  phantom_membrane 幻翼膜
    shulker_shell 潜影壳  nautilus_shell 鹦鹉螺壳  goat_horn 山羊角  heart_of_the_sea 海洋之心
    prismarine_shard 海晶碎片  prismarine_crystals 海晶砂粒  echo_shard 回响碎片  dragon_breath 龙息
    totem_of_undying 不死图腾  end_crystal 末地水晶  potion 药水  splash_potion 喷溅药水
    lingering_potion 滞留药水  glass_bottle 玻璃瓶  experience_bottle 附魔之瓶  fire_charge 火焰弹
    wind_charge 风弹  firework_rocket 烟花火箭  firework_star 烟火之星  trial_key 试炼钥匙
    ominous_bottle 不祥之瓶  debug_stick 调试棒
    netherite_upgrade_smithing_template 下界合金升级锻造模板  disc_fragment_5 唱片残片
"""
# What `core.game.naming` reads as any of a kind.
FAMILIES = pairs("""
    log 原木  planks 木板  leaves 树叶  sapling 树苗  ore 矿石  wool 羊毛  bed 床  door 门  boat 船
    pickaxe 镐  axe 斧  shovel 锹  hoe 锄  sword 剑
""")
# The rest of the tags are the plural of a name.
TAGS = pairs("""
    all_signs 种类的告示牌  base_stone_nether 下界岩石  base_stone_overworld 主世界岩石
    crops 农作物  head_armor 头部盔甲  chest_armor 胸部盔甲  leg_armor 腿部盔甲  foot_armor 脚部盔甲
    flowers 花  small_flowers 小型花  tall_flowers 高花  logs_that_burn 可燃原木
    non_flammable_wood 不可燃木材  mineable/axe 用斧挖的方块  mineable/hoe 用锄挖的方块
    mineable/pickaxe 用镐挖的方块  mineable/shovel 用锹挖的方块  sword_efficient 用剑挖的方块
    needs_stone_tool 需石制工具的方块  needs_iron_tool 需铁制工具的方块
    needs_diamond_tool 需钻石工具的方块  smelts_to_glass 玻璃原料  wool_carpets 羊毛地毯
    soul_fire_base_blocks 灵魂火底座  stone_crafting_materials 石质合成材料
    stone_tool_materials 石制工具材料
""")
ENTITIES = pairs("""
    allay 悦灵  area_effect_cloud 区域效果云  armadillo 犰狳  axolotl 美西螈  bat 蝙蝠  bee 蜜蜂
    blaze 烈焰人  block_display 方块展示实体  bogged 沼骸  breeze 旋风人  camel 骆驼  cat 猫
    cave_spider 洞穴蜘蛛  chicken 鸡  cod 鳕鱼  cow 牛  creeper 苦力怕  dolphin 海豚  donkey 驴
    dragon_fireball 末影龙火球  drowned 溺尸  elder_guardian 远古守卫者  ender_dragon 末影龙
    enderman 末影人  endermite 末影螨  evoker 唤魔者  evoker_fangs 唤魔者尖牙  experience_orb 经验球
    eye_of_ender 掷出的末影之眼  falling_block 下落的方块  fireball 火球  small_fireball 小火球
    fishing_bobber 浮漂  fox 狐狸  frog 青蛙  ghast 恶魂  giant 巨人  glow_squid 发光鱿鱼  goat 山羊
    guardian 守卫者  hoglin 疣猪兽  horse 马  husk 尸壳  illusioner 幻术师  interaction 交互实体
    iron_golem 铁傀儡  item 掉落物  item_display 物品展示实体  leash_knot 拴绳结
    lightning_bolt 闪电束  llama 羊驼  llama_spit 羊驼唾沫  magma_cube 岩浆怪  marker 标记实体
    mooshroom 哞菇  mule 骡  ocelot 豹猫  ominous_item_spawner 不祥之物生成器  panda 熊猫
    parrot 鹦鹉  phantom 幻翼  pig 猪  piglin 猪灵  piglin_brute 猪灵蛮兵  pillager 掠夺者
    player 玩家  polar_bear 北极熊  pufferfish 河豚  rabbit 兔子  ravager 劫掠兽  salmon 鲑鱼
    sheep 绵羊  shulker 潜影贝  shulker_bullet 潜影弹  silverfish 蠹虫  skeleton 骷髅  slime 史莱姆
    sniffer 嗅探兽  snow_golem 雪傀儡  spider 蜘蛛  squid 鱿鱼  stray 流浪者  strider 炽足兽
    tadpole 蝌蚪  text_display 文本展示实体  trader_llama 行商羊驼  tropical_fish 热带鱼
    turtle 海龟  vex 恼鬼  villager 村民  vindicator 卫道士  wandering_trader 流浪商人
    warden 监守者  witch 女巫  wither 凋灵  wither_skeleton 凋灵骷髅  wither_skull 凋灵之首  wolf 狼
    zoglin 僵尸疣猪兽  zombie 僵尸  zombified_piglin 僵尸猪灵
""")
_BIOMES = """
    plains 平原  sunflower_plains 向日葵平原  snowy_plains 雪原  ice_spikes 冰刺之地  desert 沙漠
    swamp 沼泽  mangrove_swamp 红树林沼泽  forest 森林  flower_forest 繁花森林
    birch_forest 桦木森林  dark_forest 黑森林  old_growth_birch_forest 原始桦木森林
    old_growth_pine_taiga 原始松木针叶林  old_growth_spruce_taiga 原始云杉针叶林  taiga 针叶林
    snowy_taiga 积雪针叶林  savanna 热带草原  savanna_plateau 热带高原  windswept_hills 风袭丘陵
    windswept_gravelly_hills 风袭沙砾丘陵  windswept_forest 风袭森林  windswept_savanna 风袭热带草原
    jungle 丛林  sparse_jungle 稀疏丛林  bamboo_jungle 竹林  badlands 恶地  eroded_badlands 风蚀恶地
    wooded_badlands 疏林恶地  meadow 草甸  cherry_grove 樱花树林  grove 雪林  snowy_slopes 积雪山坡
    frozen_peaks 冰封山峰  jagged_peaks 尖峭山峰  stony_peaks 裸岩山峰  river 河流
    frozen_river 冻河  beach 沙滩  snowy_beach 积雪沙滩  stony_shore 石岸  ocean 海洋
    deep_ocean 深海  warm_ocean 暖水海洋  lukewarm_ocean 温水海洋  deep_lukewarm_ocean 温水深海
    cold_ocean 冷水海洋  deep_cold_ocean 冷水深海  frozen_ocean 冻洋  deep_frozen_ocean 冰冻深海
    mushroom_fields 蘑菇岛  dripstone_caves 溶洞  lush_caves 繁茂洞穴  deep_dark 深暗之域
    nether_wastes 下界荒地  warped_forest 诡异森林  crimson_forest 绯红森林
    soul_sand_valley 灵魂沙峡谷  basalt_deltas 玄武岩三角洲  the_end 末地  end_highlands 末地高地
    end_midlands 末地内陆  small_end_islands 末地小型岛屿  end_barrens 末地荒地  the_void 虚空
"""
_ENCHANTMENTS = """
    protection 保护  fire_protection 火焰保护  feather_falling 摔落缓冲  blast_protection 爆炸保护
    projectile_protection 弹射物保护  respiration 水下呼吸  aqua_affinity 水下速掘  thorns 荆棘
    depth_strider 深海探索者  frost_walker 冰霜行者  binding_curse 绑定诅咒  soul_speed 灵魂疾行
    swift_sneak 迅捷潜行  sharpness 锋利  smite 亡灵杀手  bane_of_arthropods 节肢杀手
    knockback 击退  fire_aspect 火焰附加  looting 抢夺  sweeping_edge 横扫之刃  efficiency 效率
    silk_touch 精准采集  unbreaking 耐久  fortune 时运  power 力量  punch 冲击  flame 火矢
    infinity 无限  luck_of_the_sea 海之眷顾  lure 饵钓  loyalty 忠诚  impaling 穿刺  riptide 激流
    channeling 引雷  multishot 多重射击  quick_charge 快速装填  piercing 穿透  density 致密
    breach 破甲  wind_burst 风爆  mending 经验修补  vanishing_curse 消失诅咒
"""
# An item wins over the creature with its id: chicken, cod, rabbit and salmon.
WHOLE = ENTITIES | FAMILIES | pairs(_BLOCKS + _ITEMS + _BIOMES + _ENCHANTMENTS)

# What players also say. These are read, and never written.
NICKNAMES = pairs("""
    岩浆 lava  岩浆桶 lava_bucket  桶 bucket  红石 redstone  石英 quartz  煤 coal  土豆 potato
    合成台 crafting_table  木头 log  煤矿 coal_ore  铁矿 iron_ore  铜矿 copper_ore  金矿 gold_ore
    钻石矿 diamond_ore  羊 sheep  牛奶 milk_bucket  熟牛肉 cooked_beef  萤石 glowstone
""")

# Words that put themselves round the name of what follows them.
QUALIFIERS = pairs("""
    polished 磨制{}  smooth 平滑{}  chiseled 雕纹{}  cut 切制{}  cracked 裂纹{}  infested 虫蚀{}
    stripped 去皮{}  waxed 涂蜡的{}  exposed 斑驳的{}  weathered 锈蚀的{}  oxidized 氧化的{}
    potted {}盆栽  dead 失活的{}  suspicious 可疑的{}  muddy 沾泥的{}  wet 湿{}  flowering 盛开的{}
    attached 结果的{}  carved 雕刻过的{}  chipped 开裂的{}  damaged 损坏的{}  gilded 镶金{}
    reinforced 强化{}  petrified 石化{}  calibrated 校频{}  tall 高{}  large 大型{}  medium 中型{}
    small 小型{}  enchanted 附魔{}  fermented 发酵{}  glistering 闪烁的{}  popped 爆裂{}
    ominous 不祥{}  trial 试炼{}  glow 荧光{}  soul 灵魂{}
""")
# Colours, woods and materials, as they read in front of a shape.
MATERIALS = pairs("""
    white 白色  orange 橙色  magenta 品红色  light_blue 淡蓝色  yellow 黄色  lime 黄绿色
    pink 粉红色  gray 灰色  light_gray 淡灰色  cyan 青色  purple 紫色  blue 蓝色  brown 棕色
    green 绿色  red 红色  black 黑色  oak 橡木  spruce 云杉木  birch 白桦木  jungle 丛林木
    acacia 金合欢木  cherry 樱花木  dark_oak 深色橡木  mangrove 红树木  crimson 绯红木
    warped 诡异木  bamboo 竹  wooden 木  stone 石  iron 铁  gold 金  golden 金  copper 铜
    netherite 下界合金  chainmail 锁链  quartz 石英  redstone 红石  lapis 青金石  amethyst 紫水晶
    purpur 紫珀  mud 泥  moss 苔藓  nether 下界  coal 煤  nether_gold 下界金  brick 红砖
    mossy_stone 苔石  deepslate_coal 深层煤  deepslate_iron 深层铁  deepslate_copper 深层铜
    deepslate_gold 深层金  deepslate_redstone 深层红石  deepslate_lapis 深层青金石
    deepslate_diamond 深层钻石  deepslate_emerald 深层绿宝石  cut_copper 切制铜  tube 管  brain 脑纹
    bubble 气泡  horn 鹿角  dragon 龙  skull 头颅  flower 花朵  globe 地球  mojang Mojang  flow 涡流
    guster 旋风  sentry 哨兵  dune 沙丘  coast 海岸  wild 荒野  ward 监守  eye 眼眸  tide 潮汐
    snout 猪鼻  rib 肋骨  spire 尖塔  wayfinder 向导  shaper 塑造  silence 幽静  raiser 牧民
    host 雇主  bolt 镶铆  angler 垂钓  archer 弓箭  arms_up 举臂  blade 利刃  brewer 佳酿  burn 烈焰
    danger 危机  explorer 探险  friend 挚友  heart 爱心  heartbreak 心碎  howl 狼嚎  miner 采矿
    mourner 悲恸  plenty 富饶  prize 珍宝  scrape 斧削  sheaf 麦捆  shelter 树荫  snort 嗅探
""")
# Shapes, which put themselves round the name of what they are made of. Any whole name is one too.
SHAPES = pairs("""
    stairs {}楼梯  slab {}台阶  wall {}墙  fence {}栅栏  fence_gate {}栅栏门  trapdoor {}活板门
    button {}按钮  pressure_plate {}压力板  sign {}告示牌  wall_sign 墙上的{}告示牌
    hanging_sign 悬挂式{}告示牌  wall_hanging_sign 墙上的悬挂式{}告示牌  wall_torch 墙上的{}火把
    banner {}旗帜  wall_banner 墙上的{}旗帜  skull {}头颅  wall_skull 墙上的{}头颅  head {}的头
    wall_head 墙上的{}的头  block {}块  bricks {}砖  brick {}砖  tiles {}瓦  tile {}瓦  pillar {}柱
    carpet {}地毯  dye {}染料  concrete {}混凝土  concrete_powder {}混凝土粉末
    stained_glass {}染色玻璃  stained_glass_pane {}染色玻璃板  glazed_terracotta {}带釉陶瓦
    coral {}珊瑚  coral_fan {}珊瑚扇  coral_wall_fan 墙上的{}珊瑚扇  tulip {}郁金香  stem {}茎
    plant {}植株  crop {}植株  seeds {}种子  raft {}筏  chest_raft 运输{}筏  ingot {}锭  nugget {}粒
    shard {}碎片  scute {}鳞甲  helmet {}头盔  chestplate {}胸甲  leggings {}护腿  boots {}靴子
    horse_armor {}马铠  bucket {}桶  egg {}蛋  spawn_egg {}刷怪蛋  banner_pattern {}旗帜图案
    pottery_sherd {}纹样陶片  armor_trim_smithing_template {}盔甲纹饰锻造模板
""")
# Parts of the living tree or fungus, which name it without the 木 of its timber.
GROWTHS = pairs("""
    log {}原木  planks {}木板  wood {}木  leaves {}树叶  sapling {}树苗  hyphae {}菌核
    nylium {}菌岩  fungus {}菌  roots {}菌索
""")
# Blocks of copper drop the "block" from their id once they have a qualifier.
BARE = {"copper": "铜块"}
